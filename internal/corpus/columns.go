package corpus

import (
	"slices"
	"strings"
	"unicode"
)

// The meanings that a table's column or a JSON object's key can have.
const (
	textColumn = iota
	intentColumn
	responseKeyColumn
	entitiesColumn
	metadataColumn
	columnKinds
)

// usualNames lists the names of each kind of column, the likeliest first, as
// plainName leaves them. A label's name comes before "label", which is then a number.
var usualNames = [columnKinds][]string{
	textColumn: {"text", "utterance", "sentence", "query", "question", "example", "message", "phrase", "utt", "content",
		"texts", "utterances", "sentences", "questions", "examples", "document", "review", "comment", "tweet", "body", "input",
		"文本", "句子", "语句", "问题", "问句", "内容", "metin", "cümle", "soru", "ifade", "mesaj"},
	intentColumn: {"intent", "intentname", "labeltext", "labelname", "labelclass", "label", "category", "class",
		"intents", "labels", "topic", "tag", "target",
		"意图", "标签", "类别", "分类", "niyet", "etiket", "kategori", "sinif"},
	responseKeyColumn: {"responsekey"},
	entitiesColumn:    {"entities", "slots", "spans", "实体", "槽位", "varliklar"},
	metadataColumn:    {"metadata"},
}

// writtenNames are the names that this package gives the columns.
var writtenNames = [columnKinds]string{"text", "intent", "response_key", "entities", "metadata"}

// plainName drops case, Turkish or not, and what stands between the words of a name.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, name)
}

// layout holds the index of each kind of column, or -1.
type layout [columnKinds]int

// given returns the columns that the user named.
func (o *Options) given() [columnKinds]string {
	return [columnKinds]string{textColumn: o.TextColumn, intentColumn: o.IntentColumn, entitiesColumn: o.EntitiesColumn}
}

// columnFlags are the flags behind given.
var columnFlags = [columnKinds]string{textColumn: "--text-column", intentColumn: "--intent-column", entitiesColumn: "--entities-column"}

// findColumns gives the named columns their meanings, and then the usual ones theirs.
func findColumns(names []string, opts *Options) layout {
	plain := make([]string, len(names))
	for i, name := range names {
		plain[i] = plainName(name)
	}
	found := layout{-1, -1, -1, -1, -1}
	take := func(kind int, name string) {
		if i := slices.Index(plain, name); i >= 0 && found[kind] < 0 && !slices.Contains(found[:], i) {
			found[kind] = i
		}
	}
	given := opts.given()
	for kind, name := range given {
		if name != "" {
			take(kind, plainName(name))
		}
	}
	for kind, usual := range usualNames {
		if given[kind] == "" {
			for _, name := range usual {
				take(kind, name)
			}
		}
	}
	return found
}

// headerScore counts the known names in a row that names a text column.
func (o *Options) headerScore(cells []string) (score int) {
	found := findColumns(cells, o)
	if found[textColumn] < 0 {
		return 0
	}
	for i, cell := range cells {
		if slices.Contains(found[:], i) || plainName(cell) == "id" {
			score++
		}
	}
	return score
}
