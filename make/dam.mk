PAYLOAD := deploy/payload

.PHONY: test-dam

# Check the Payload plug-in, and run it in the real Payload against MinIO.
test-dam: libvips $(PAYLOAD)/node_modules/.package-lock.json
	npm --prefix $(PAYLOAD) run --silent check
	CI=true go test -count=1 -run '^TestPayload$$' ./deploy -payload

$(PAYLOAD)/node_modules/.package-lock.json: $(PAYLOAD)/package-lock.json
	npm --prefix $(PAYLOAD) ci --ignore-scripts --no-audit --no-fund --no-update-notifier
