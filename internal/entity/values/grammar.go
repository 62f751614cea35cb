package values

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// rule is a line of grammar.txt, which explains the notation.
type rule struct {
	kind     nlu.Kind
	weak     bool
	elements []element
}

type element struct {
	// mode is '?', '<', '>', '=' for a constant, 'D' for a duration, or 0.
	mode     byte
	choices  [][]test // any of which must pass in full
	field    field
	constant float64
}

type test struct {
	class     class
	negated   bool
	low, high float64
}

// largest keeps a number exact.
const largest = 1e15

func (l *lexicon) compile(language string) (rules []rule) {
	var macros []string
	for _, line := range linesOf("grammar") {
		name, rest, _ := strings.Cut(line, " ")
		if name[0] == '$' {
			macros = append(macros, name+" ", strings.TrimSpace(rest)+" ")
			continue
		}
		if len(name) == 2 && name != language {
			continue
		}
		r := rule{weak: name == "weak"}
		if r.weak || name == language {
			name, rest, _ = strings.Cut(rest, " ")
		}
		r.kind = nlu.KindNamed(name)
		for source := range strings.FieldsSeq(strings.NewReplacer(macros...).Replace(rest + " ")) {
			r.elements = append(r.elements, l.element(source))
		}
		rules = append(rules, r)
	}
	return rules
}

func (l *lexicon) element(source string) (e element) {
	if source == "DURATION" {
		return element{mode: 'D'}
	}
	if name, value, ok := strings.Cut(source, "="); ok {
		return element{mode: '=', field: fieldNamed(name), constant: mustParse(value)}
	}
	if strings.ContainsAny(source[:1], "?<>") {
		e.mode, source = source[0], source[1:]
	}
	source, name, kept := strings.Cut(source, ":")
	if kept {
		e.field = fieldNamed(name)
	}
	for choice := range strings.SplitSeq(source, "|") {
		var tests []test
		for term := range strings.SplitSeq(choice, "&") {
			name, bounds, bounded := strings.Cut(strings.TrimSuffix(term, ")"), "(")
			t := test{class: l.class(strings.TrimPrefix(name, "-")), negated: name[0] == '-', low: -largest, high: largest}
			if low, high, _ := strings.Cut(bounds, ","); bounded {
				t.low, t.high = mustParse(low), mustParse(high)
			}
			tests = append(tests, t)
		}
		e.choices = append(e.choices, tests)
	}
	return e
}

func mustParse(number string) float64 {
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		panic(err)
	}
	return value
}

// admits reports whether a word passes, and keeps its value. Only an amount may have a fraction, and an hour a half.
func (e *element) admits(w *word, p *phrase) bool {
choices:
	for _, tests := range e.choices {
		for _, t := range tests {
			if w.is(t.class) == t.negated {
				continue choices
			}
			if value := w.value(t.class); !t.negated && (value < t.low || value > t.high) {
				continue choices
			}
		}
		if e.field != 0 {
			value := w.value(tests[0].class)
			if rest := value - math.Trunc(value); rest != 0 && e.field != amount && (e.field != hour || rest != 0.5) {
				continue
			}
			p.set(e.field, value)
		}
		return true
	}
	return false
}

// noWord stands before and after the text.
var noWord word

func (r *reader) word(i int) *word {
	if i < 0 || i >= len(r.words) {
		return &noWord
	}
	return &r.words[i]
}

// match fills a phrase that starts and so far ends at one word.
func (r *reader) match(rule *rule, p *phrase) bool {
	for i := range rule.elements {
		switch e := &rule.elements[i]; e.mode {
		case '=':
			p.set(e.field, e.constant)
		case 'D':
			if !r.duration(p) {
				return false
			}
		case '<':
			if !e.admits(r.word(p.to-1), p) {
				return false
			}
		case '>':
			if !e.admits(r.word(p.to), p) {
				return false
			}
		default:
			if e.admits(r.word(p.to), p) {
				p.to++
			} else if e.mode != '?' {
				return false
			}
		}
	}
	return true
}

// longestAt returns a phrase that ends at i if no rule matches there.
func (r *reader) longestAt(i int, kinds nlu.Kind, weak bool) (best phrase) {
	best.to = i
	var p phrase
	for _, rule := range r.rulesFor(&r.words[i]) {
		// A field's value counts only once it is set, so the old ones can stay.
		if p.kind, p.from, p.to, p.fields = rule.kind, i, i, 0; rule.kind&kinds != 0 && (weak || !rule.weak) && r.match(rule, &p) && p.to > best.to {
			best = p
		}
	}
	return best
}

// rulesFor returns, in order, the rules that could start with a word.
func (r *reader) rulesFor(w *word) []*rule {
	r.fitting = r.fitting[:0]
	for i, first := range r.firsts {
		if first[0]&w.classes[0]|first[1]&w.classes[1] != 0 {
			r.fitting = append(r.fitting, &r.rules[i])
		}
	}
	return r.fitting
}

// firstClasses returns those of which a rule's first word has one.
func (r *rule) firstClasses() (classes classSet) {
	for _, e := range r.elements {
		if e.mode == 'D' {
			classes.add(num)
			classes.add(some)
		}
		for _, tests := range e.choices {
			if e.mode != '<' {
				classes.add(tests[0].class)
			}
		}
		if e.mode == 0 || e.mode == 'D' {
			break
		}
	}
	return classes
}

// longestDuration keeps times within what package time can count, in any unit.
const longestDuration = 1e6

// duration reads amounts of ever finer units, and gives them as a whole number of one, where it can.
func (r *reader) duration(p *phrase) bool {
	var total float64
	var last nlu.Grain
	for i := p.to; ; i = p.to {
		if w := r.word(i); last != 0 && (w.is(and) || w.is(num) && w.number == 0) { // 一个月零两天
			i++
		}
		count, next := r.word(i), i+1
		if r.word(next).is(dash) && r.word(next).is(tight) {
			next++
		}
		n, grain := count.number, nlu.Grain(0)
		if !count.is(num) {
			n = count.value(some)
		}
		if w := r.word(next); w.is(unitWord) {
			grain = nlu.Grain(w.value(unitWord))
		} else if w.is(halfUnit) && count.is(fraction) {
			grain = nlu.Grain(w.value(halfUnit))
		}
		if r.language == "zh" && count.is(some) && !count.is(half) && r.word(i-1).is(num) { // 十几天 is not a few days
			break
		}
		// "A second chance" is no duration, nor is the 一 of 2020年一月.
		if grain == 0 || !count.is(num) && (!count.is(some) || r.word(next).is(ord) && !r.word(i-1).is(r.in)) || n > longestDuration || last != 0 && grain >= last ||
			grain == nlu.Year && n >= 1900 && n < 2200 {
			break
		}
		total, last, p.to = converted(total, last, grain)+n, grain, next+1
		if w := r.word(p.to); w.is(andHalf) || w.is(half) && !r.word(p.to+1).is(unitWord) {
			total, p.to = total+0.5, p.to+1
		}
	}
	finer := []nlu.Grain{nlu.Year, nlu.Month, nlu.Day, nlu.Hour, nlu.Minute, nlu.Second}
	for total != math.Trunc(total) && last > nlu.Second {
		next := finer[slices.IndexFunc(finer, func(g nlu.Grain) bool { return g < last })]
		total, last = math.Round(converted(total, last, next)*1e6)/1e6, next
	}
	p.set(amount, total)
	p.set(unit, float64(last))
	return last != 0
}

func converted(n float64, from, to nlu.Grain) float64 {
	if from == nlu.Year && to >= nlu.Month {
		n, from = 12*n, nlu.Month
	}
	return n * from.Seconds() / to.Seconds()
}
