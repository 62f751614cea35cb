// Package report writes an evaluation or a comparison as one HTML file, which loads nothing from outside.
package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/theme"
)

//go:embed assets
var assets embed.FS

// Evaluation writes the report of one model on the named data. noise may be nil.
func Evaluation(w io.Writer, name, data string, info niyet.Info, scores *experiment.Report, noise *experiment.NoiseReport) error {
	return write(w, page{Title: "Evaluation of " + name, Data: data, Models: []model{modelOf(name, info, scores, noise)}})
}

// Comparison writes the report of one or more recipes that were tried on the named data.
func Comparison(w io.Writer, data string, comparison *experiment.Comparison) error {
	p := page{Title: "Comparison of recipes", Data: data, Comparison: &overview{
		Table: comparison.Table(), Notes: comparison.Notes(), Folds: comparison.Folds,
	}}
	if len(comparison.Results) == 1 {
		p.Title = "Evaluation of " + comparison.Results[0].Name
	}
	if scored := comparison.Scored(); len(scored) > 0 {
		p.Comparison.Score = scored[0]
	}
	for _, result := range comparison.Results {
		if result.Err != nil {
			p.Comparison.Failures = append(p.Comparison.Failures, result.Name+" failed: "+result.Error)
			continue
		}
		m := modelOf(result.Name, result.Info, result.Report, result.Noise)
		m.Folds = result.Scores[p.Comparison.Score.Key].Values
		p.Models = append(p.Models, m)
	}
	return write(w, p)
}

// The policy admits only the page's own script and style. Trusted types make the browser
// refuse any string that the script would have it read as markup.
const skeleton = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src '%s'; style-src '%s'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>niyet</title>
<link rel="icon" href="data:image/svg+xml;base64,%s">
<style>%s</style>
</head>
<body>
<noscript><p class="card">This page needs JavaScript.</p></noscript>
<script type="application/json" id="data">%s</script>
<script type="module">%s</script>
</body>
</html>
`

func write(w io.Writer, p page) error {
	p.ScoreNames, p.Folding = experiment.ScoreNames, foldingOf(p.Models)
	data, err := json.Marshal(p) // it escapes <, so no text can end the element
	if err != nil {
		return err
	}
	script, style := joined(assets, "assets/*.js"), append(joined(theme.Files, "*.css"), joined(assets, "assets/*.css")...)
	_, err = fmt.Fprintf(w, skeleton, digest(script), digest(style), base64.StdEncoding.EncodeToString(joined(theme.Files, "icon.svg")), style, data, script)
	return err
}

// joined runs the matching assets together, in the order of their names. Line ends are
// those that a browser makes of them before it checks the digest.
func joined(files embed.FS, pattern string) (all []byte) {
	names, _ := fs.Glob(files, pattern)
	for _, name := range names {
		content, _ := files.ReadFile(name)
		all = append(all, content...)
	}
	return bytes.ReplaceAll(all, []byte("\r\n"), []byte("\n"))
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
