// Package theme is the look that the server's page and the report share.
package theme

import "embed"

// Files holds theme.css and icon.svg.
//
//go:embed theme.css icon.svg
var Files embed.FS
