package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// Options says what the entity types stand for. A nil list leaves that to the default, and an empty one means none.
type Options struct {
	// Attributes describe the document. By default the entities of the sentences before the first time do.
	Attributes []string
	// Places are where an event happens. By default they are the types with a name such as location, city or 地点.
	Places []string
}

// Layout makes the records of one model's predictions. It is safe to share between goroutines.
type Layout struct {
	attributes, places []string
	topics             bool
}

// NewLayout checks opts against a model's entity types.
func NewLayout(model pipeline.Info, opts Options) (*Layout, error) {
	types := slices.Concat(model.Entities, model.Values)
	if len(types) == 0 {
		return nil, errors.New("the model finds no entities, so it has no records; train it on texts with marked entities")
	}
	for _, name := range slices.Concat(opts.Attributes, opts.Places) {
		if !slices.Contains(types, name) {
			return nil, fmt.Errorf("the model has no entity type %q; it has %s", name, terminal.List(types, 30))
		}
	}
	if opts.Places == nil {
		opts.Places = slices.DeleteFunc(slices.Clone(types), func(name string) bool { return !namesPlace(name) })
	}
	return &Layout{slices.Clone(opts.Attributes), slices.Clone(opts.Places), model.Topics != nil}, nil
}

const (
	placeWords = " loc location gpe fac facility place address city town village district county province region country " +
		"street station airport site venue spot scene poi yer yeri konum adres adresi şehir il ilçe ülke mahalle istasyon mekan "
	placeEndings = "地点 地址 地名 位置 场所 城市 车站 地区 住址 地"
)

// namesPlace looks at the words of a type's name, as in "LOC.NAM", "from_city" and "TargetLocation".
func namesPlace(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool {
		return strings.Contains(placeWords, " "+strings.ToLower(word)+" ") ||
			slices.ContainsFunc(strings.Fields(placeEndings), func(ending string) bool { return strings.HasSuffix(word, ending) })
	})
}

// wordsOf cuts a name at punctuation, and where a capital follows a small letter.
func wordsOf(name string) []string {
	var spaced strings.Builder
	var before rune
	for _, r := range name {
		if unicode.IsLower(before) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		before = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}
