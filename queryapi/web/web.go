// Package web serves the search page and the <blobworld-picker> component.
// Both are the plain ES modules in static/, which talk to the REST API.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"time"
)

//go:embed static
var files embed.FS

// policy lets the page run only its own modules, and forbids turning a string into markup.
// Pictures are blob: URLs, as they are fetched with the caller's key.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Handler serves the page at / and its files below /static/. They hold no secret, and need no key.
func Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		serve(w, r, "static/index.html")
	})
	mux.HandleFunc("GET /static/{name...}", func(w http.ResponseWriter, r *http.Request) {
		// Any site may load the picker. What it may then ask of the API is the API's to decide.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		serve(w, r, "static/"+r.PathValue("name"))
	})
	return mux
}

// serve has browsers ask each time, so that they never mix the modules of two versions.
func serve(w http.ResponseWriter, r *http.Request, name string) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	hash := sha256.Sum256(data)
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, hash[:12]))
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
