package main

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/segment"
)

func TestPlantedKeywordsAreMarkedAndRepeatable(t *testing.T) {
	for _, language := range []plantedLanguage{plantedEnglish, plantedChinese} {
		examples := language.examples(300, 1)
		if !reflect.DeepEqual(examples, language.examples(300, 1)) || reflect.DeepEqual(examples, language.examples(300, 2)) {
			t.Error("the texts do not follow the seed")
		}
		for _, example := range examples {
			if spans, absent := example.KeywordSpans(); len(spans) < 1 || len(spans) > 4 || absent != nil {
				t.Errorf("%q has the marks %v", example.Text, example.Keywords)
			}
		}
		seen := map[string]bool{}
		for word := range strings.FieldsSeq(strings.Join(language.keywords, " ") + " " + language.fillers) {
			if seen[word] {
				t.Errorf("%s is listed twice", word)
			}
			seen[word] = true
		}
	}
}

func TestRandomWordsAreWholeAndNoPunctuation(t *testing.T) {
	example := nlu.Example{Text: "咳嗽，怎么治疗？"}
	words := randomWords(example.Text, 9, segment.Chinese(), newGenerator().Rand)
	if got := without(example, words).Text; len(words) != 3 || got != "  ，    ？" {
		t.Errorf("deleting %v left %q", words, got)
	}
}

func TestKeywordFoldsArePairedWithTheirBaseline(t *testing.T) {
	saved := func(system string, values ...float64) string {
		var columns []string
		for i, value := range values {
			columns = append(columns, fmt.Sprintf("%q: %v, %q: 0.5", foldColumn(accuracyColumn, i), value, foldColumn(rareColumn, i)))
		}
		return fmt.Sprintf(`"keywords/folds/cmid/test/%s": {"columns": {%s}}`, system, strings.Join(columns, ","))
	}
	work := t.TempDir()
	writeFile(t, filepath.Join(work, "results.json"),
		`{"figures": {`+saved("bilstm", .7, .7, .7, .7, .7)+","+saved("keyword-weight", .71, .72, .73, .74, .75)+"}}")
	// t is 4.24 with four degrees of freedom, and 2.83 once corrected.
	checkHolds(t, printed(t, "-work", work, "-print", "-sections", "keywords"),
		"| `keyword-weight` | bilstm | 73.00 ± 1.58 | +3.00 | 0.047 (0.013) | 50.00 ± 0.00 | +0.00 | 1 (1) |")
}
