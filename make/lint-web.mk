WEB := queryapi/web

.PHONY: lint-web format-web

lint: lint-web

# Check the page's types and style. Only this needs Node.js.
lint-web: $(WEB)/node_modules/.package-lock.json
	cd $(WEB) && npm run --silent lint

format-web: $(WEB)/node_modules/.package-lock.json
	cd $(WEB) && npm run --silent format

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json
	cd $(WEB) && npm ci --ignore-scripts --no-audit --no-fund
