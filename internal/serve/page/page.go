// Package page is the web page of the server: static files that call its /v1 API.
package page

import (
	"embed"
	"net/http"
	"path"

	"github.com/niyet-nlu/niyet/internal/theme"
)

//go:embed assets
var assets embed.FS

// policy admits only the page's own files and its own server. Trusted types make
// the browser refuse any string that a script would have it read as markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// mediaTypes is fixed because the mime package reads the system's table, where
// Windows may call a script plain text, and a browser then refuses to run it.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// Handler serves the page at / and its files under /page/. They hold no data, so
// they need no token.
func Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		send(w, r, assets, "assets/index.html")
	})
	mux.HandleFunc("GET /page/{file}", func(w http.ResponseWriter, r *http.Request) {
		send(w, r, assets, "assets/page/"+r.PathValue("file"))
	})
	for _, name := range []string{"theme.css", "icon.svg"} {
		mux.HandleFunc("GET /page/"+name, func(w http.ResponseWriter, r *http.Request) { send(w, r, theme.Files, name) })
	}
	return mux
}

func send(w http.ResponseWriter, r *http.Request, files embed.FS, name string) {
	content, err := files.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", mediaTypes[path.Ext(name)])
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache")
	w.Write(content)
}
