package page_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/serve/page"
)

func get(path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	page.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response
}

func TestFilesComeWithTheirTypeAndPolicy(t *testing.T) {
	for path, mediaType := range map[string]string{
		"/": "text/html", "/page/app.js": "text/javascript", "/page/layout.css": "text/css", "/page/theme.css": "text/css", "/page/icon.svg": "image/svg+xml",
	} {
		response := get(path)
		header := response.Header()
		if response.Code != http.StatusOK || !strings.HasPrefix(header.Get("Content-Type"), mediaType) || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: status %d with %v", path, response.Code, header)
		}
		policy := header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: the policy is %q", path, policy)
		}
	}
}

func TestOtherPathsAreNotFound(t *testing.T) {
	for _, path := range []string{"/page/", "/page/absent.js", "/page/..%2Findex.html"} {
		if status := get(path).Code; status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, status)
		}
	}
}
