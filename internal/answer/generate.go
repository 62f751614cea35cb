package answer

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/text"
)

// defaultPerTemplate is the paper's cap.
const defaultPerTemplate = 10

// longestName keeps a description that a slot query returned by mistake out of the examples.
const longestName = 300

// Generator fills a project's templates from its graph.
type Generator struct {
	*Answerer
	language string
	random   *rand.Rand
	decks    [][]int         // by catalog: the values not yet dealt
	withheld map[uint64]bool // the keys of texts that must not be made
}

// NewGenerator returns a generator whose examples depend on the seed alone.
func (a *Answerer) NewGenerator(language string, seed uint64) *Generator {
	return &Generator{Answerer: a, language: language, random: rand.New(rand.NewPCG(seed, 2)), decks: make([][]int, len(a.Catalogs))}
}

// Withhold takes the templates of these examples out of the project, so that no example,
// drill or habit comes from them. It also rules out their texts, which other templates can make.
func (g *Generator) Withhold(examples []nlu.Example) {
	families := map[string]bool{}
	g.withheld = map[uint64]bool{}
	for i := range examples {
		families[examples[i].Family()], g.withheld[text.Key(examples[i].Text)] = true, true
	}
	for _, q := range g.questions {
		q.Templates = slices.DeleteFunc(q.Templates, func(t project.Template) bool { return families[t.Text] })
	}
}

func (g *Generator) withoutWithheld(examples []nlu.Example) []nlu.Example {
	return slices.DeleteFunc(examples, func(e nlu.Example) bool { return len(g.withheld) > 0 && g.withheld[text.Key(e.Text)] })
}

// filling is what goes into one slot.
type filling struct {
	text      string
	value     any // nil if it is the text
	parameter any // what the query gets
}

// Examples returns the filled templates. An intent with more templates than
// most uses each less often, so that it does not outweigh the others.
func (g *Generator) Examples() (examples []nlu.Example) {
	limit := cmp.Or(g.Project.PerTemplate, defaultPerTemplate)
	var counts []int
	for _, q := range g.Project.Questions {
		if len(q.Templates) > 0 {
			counts = append(counts, len(q.Templates))
		}
	}
	slices.Sort(counts)
	g.eachTemplate(func(q *question, template *project.Template, family map[string]any) {
		perIntent := limit * counts[len(counts)/2]
		made := map[string]bool{}
		wanted := min(limit, (perIntent+len(q.Templates)-1)/len(q.Templates))
		for try := 0; try < 2*wanted && len(made) < wanted; try++ {
			if example := fill(q, template.Parts, g.deal(q)); !made[example.Text] {
				example.Metadata, example.Source = family, template.Source
				made[example.Text], examples = true, append(examples, example)
			}
		}
	})
	return g.withoutWithheld(examples)
}

func (g *Generator) eachTemplate(visit func(q *question, template *project.Template, family map[string]any)) {
	for _, listed := range g.Project.Questions {
		for i := range listed.Templates {
			template := &listed.Templates[i]
			visit(g.questions[listed.Intent], template, map[string]any{nlu.FamilyKey: template.Text})
		}
	}
}

// deal draws a filling for each slot. It goes through all of a type's values before it repeats one.
func (g *Generator) deal(q *question) []filling {
	fillings := make([]filling, len(q.Slots))
	for i, catalog := range q.catalogs {
		for range 3 {
			if fillings[i] = g.draw(catalog); !slices.Contains(fillings[:i], fillings[i]) && len(fillings[i].text) <= longestName {
				break
			}
		}
	}
	return fillings
}

func (g *Generator) draw(catalog int) filling {
	values, deck := g.Catalogs[catalog].Values, &g.decks[catalog]
	if g.Catalogs[catalog].Name == project.NumberType && len(values) == 0 {
		return g.number()
	}
	if g.Catalogs[catalog].Kind != 0 {
		return g.value(g.Catalogs[catalog])
	}
	if len(*deck) == 0 {
		*deck = g.random.Perm(len(values))
	}
	value := values[(*deck)[0]]
	*deck = (*deck)[1:]
	if name := g.random.IntN(len(value.Names)); name > 0 {
		return filling{value.Names[name], value.Names[0], value.Value}
	}
	return filling{text: value.Names[0], parameter: value.Value}
}

// spelledNumbers are 2, 3, 5, 8, 10, 15, 20, 45 and 100.
var spelledNumbers = map[string][]string{
	"en": {"two", "three", "five", "eight", "ten", "fifteen", "twenty", "forty five", "one hundred"},
	"zh": {"两", "三", "五", "八", "十", "十五", "二十", "四十五", "一百"},
	"tr": {"iki", "üç", "beş", "sekiz", "on", "on beş", "yirmi", "kırk beş", "yüz"},
}

func (g *Generator) number() filling {
	switch spelled, dice := spelledNumbers[g.language], g.random.IntN(10); {
	case dice < 3 && spelled != nil:
		return filling{text: spelled[g.random.IntN(len(spelled))]}
	case dice == 3:
		return number(float64(g.random.IntN(10)) + 0.5)
	case dice == 4:
		return number(100 + g.random.Int64N(2000))
	}
	return number(1 + g.random.Int64N(60))
}

func number(value any) filling { return filling{text: Written(value, ""), parameter: value} }

// fill writes out parts, and labels the slots. An empty filling leaves its slot out.
func fill(q *question, parts []project.Part, fillings []filling) nlu.Example {
	example := nlu.Example{Intent: q.Intent}
	var out strings.Builder
	length := 0
	for _, part := range parts {
		piece := part.Text
		i := slices.IndexFunc(q.Slots, func(s project.Slot) bool { return s.Name == part.Name })
		if i >= 0 {
			piece = fillings[i].text
		}
		if wouldFuse(out.String(), piece) {
			out.WriteByte(' ')
			length++
		}
		if i >= 0 && piece != "" {
			e := nlu.Entity{Type: q.Slots[i].Type, Start: length, End: length + utf8.RuneCountInString(piece), Value: fillings[i].value}
			if q.Slots[i].Name != e.Type {
				e.Role = q.Slots[i].Name
			}
			example.Entities = append(example.Entities, e)
		}
		out.WriteString(piece)
		length += utf8.RuneCountInString(piece)
	}
	example.Text = out.String()
	return example
}

// wouldFuse reports whether two pieces would run together into one token, as a
// Latin name and a number do in a Chinese template without spaces.
func wouldFuse(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	spaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Digit) }
	return spaced(last) && spaced(first) && (unicode.IsLetter(last) || unicode.IsDigit(first))
}
