.PHONY: stored-data

# Write internal/stack/testdata/stored/NAME-*.zip with this build. Once NAME is released, its files never change.
stored-data: libvips
	@test -n "$(NAME)" || { echo "name the release, as in: make stored-data NAME=0.1"; exit 1; }
	CI=true go test -count=1 -run 'TestWriteStoredData' ./internal/stack -stored-data $(NAME)
