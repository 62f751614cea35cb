package cypher

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/niyet-nlu/niyet/internal/graph"
)

var functions = sync.OnceValue(func() map[string]function {
	const scalar = aString | aNumber | aBoolean
	unary := func(param, result kind, apply func(*execution, any) any) function {
		return function{params: takes(param), result: result, apply: func(x *execution, a []any) any { return apply(x, a[0]) }}
	}
	pure := func(param, result kind, apply func(any) any) function {
		return unary(param, result, func(_ *execution, v any) any { return apply(v) })
	}
	onFloat := func(apply func(float64) float64) function {
		return pure(aNumber, aFloat, func(v any) any { return apply(asFloat(v)) })
	}
	trim := func(cut func(string, func(rune) bool) string) function {
		return pure(aString, aString, func(v any) any { return cut(v.(string), isBlank) })
	}
	recase := func(ascii func(string) string, full func(language.Tag, ...cases.Option) cases.Caser) function {
		return unary(aString, aString, func(x *execution, v any) any {
			s := v.(string)
			if x.spend(len(s), 3); utf8.RuneCountInString(s) == len(s) {
				return ascii(s)
			}
			return full(language.Und).String(s)
		})
	}
	end := func(which int) function {
		return unary(anEdge, aNode, func(x *execution, v any) any {
			from, to := x.store.Ends(graph.EdgeID(v.(edge)))
			return node([]graph.NodeID{from, to}[which])
		})
	}
	return map[string]function{
		"toLower":   recase(strings.ToLower, cases.Lower),
		"toUpper":   recase(strings.ToUpper, cases.Upper),
		"trim":      trim(strings.TrimFunc),
		"ltrim":     trim(strings.TrimLeftFunc),
		"rtrim":     trim(strings.TrimRightFunc),
		"replace":   {params: takes(aString, aString, aString), result: aString, apply: replace},
		"split":     {params: takes(aString, aString), result: aList, apply: split},
		"substring": {params: takes(aString, anInteger, anInteger), optional: 1, result: aString, apply: substring},
		"left": {params: takes(aString, anInteger), result: aString, apply: func(x *execution, a []any) any {
			return a[0].(string)[:x.offset(a[0].(string), a[1].(int64))]
		}},
		"right": {params: takes(aString, anInteger), result: aString, apply: right},

		"size":    pure(aString|aList, anInteger, func(v any) any { return size(v) }),
		"isEmpty": pure(aString|aList|aMap, aBoolean, func(v any) any { return size(v) == 0 }),
		"reverse": unary(aString|aList, aString|aList, reverse),
		"head":    pure(aList, anything, func(v any) any { return itemAt(v.([]any), 0) }),
		"last":    pure(aList, anything, func(v any) any { return itemAt(v.([]any), -1) }),
		"tail":    pure(aList, aList, func(v any) any { return v.([]any)[min(1, size(v)):] }),
		"range":   {params: takes(anInteger, anInteger, anInteger), optional: 1, result: aList, apply: integerRange},

		"abs":   unary(aNumber, aNumber, abs),
		"sign":  pure(aNumber, anInteger, sign),
		"ceil":  onFloat(math.Ceil),
		"floor": onFloat(math.Floor),
		"sqrt":  onFloat(math.Sqrt),
		"exp":   onFloat(math.Exp),
		"log":   onFloat(math.Log),
		"round": {params: takes(aNumber, anInteger), optional: 1, result: aFloat, apply: round},

		"nullIf": {params: takes(anything, anything|aNull), result: anything, apply: func(x *execution, a []any) any {
			if x.equal(a[0], a[1]) == true {
				return nil
			}
			return a[0]
		}},
		"toString":  pure(scalar, aString, func(v any) any { return toString(v) }),
		"toInteger": unary(scalar, anInteger, toInteger),
		"toFloat":   pure(aString|aNumber, aFloat, toFloat),
		"toBoolean": pure(aString|anInteger|aBoolean, aBoolean, toBoolean),

		"id":        pure(anEntity, anInteger, func(v any) any { return id(v) }),
		"elementId": pure(anEntity, aString, func(v any) any { return strconv.Itoa(int(kindOf(v))) + ":" + toString(id(v)) }),
		"labels": unary(aNode, aList, func(x *execution, v any) any {
			var labels []string
			for _, label := range x.store.Labels(graph.NodeID(v.(node))) {
				labels = append(labels, x.store.Text(label))
			}
			return x.stringList(labels)
		}),
		"type":          unary(anEdge, aString, func(x *execution, v any) any { return x.store.Text(x.store.Type(graph.EdgeID(v.(edge)))) }),
		"startNode":     end(0),
		"endNode":       end(1),
		"properties":    unary(hasProperties, aMap, func(x *execution, v any) any { return x.properties(v) }),
		"keys":          unary(hasProperties, aList, func(x *execution, v any) any { return x.stringList(x.sortedKeys(x.properties(v))) }),
		"length":        pure(aPath, anInteger, func(v any) any { return size(v.(path).edges) }),
		"nodes":         pure(aPath, aList, func(v any) any { return v.(path).nodes }),
		"relationships": pure(aPath, aList, func(v any) any { return v.(path).edges }),
	}
})

// isBlank is Java's white space, which leaves out the spaces that do not break.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) && !strings.ContainsRune("\u0085\u00a0\u2007\u202f", r) || 0x1c <= r && r <= 0x1f
}

func (x *execution) stringList(items []string) []any {
	x.spend(len(items)+1, itemSize)
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

func replace(x *execution, args []any) any {
	s, old, replacement := args[0].(string), args[1].(string), args[2].(string)
	x.spend(len(s), 1)
	x.spend(strings.Count(s, old), len(replacement))
	return strings.ReplaceAll(s, old, replacement)
}

func split(x *execution, args []any) any {
	s, separator := args[0].(string), args[1].(string)
	if s == "" {
		return []any{""}
	}
	x.spend(strings.Count(s, separator), slotSize)
	return x.stringList(strings.Split(s, separator))
}

// offset returns the length in bytes of the first code points of s.
func (x *execution) offset(s string, count int64) int {
	if count < 0 {
		fail(x.at, "a position or length in a string cannot be negative")
	}
	for i := range s {
		if count--; count < 0 {
			return i
		}
	}
	return len(s)
}

func substring(x *execution, args []any) any {
	s := args[0].(string)
	if s = s[x.offset(s, args[1].(int64)):]; len(args) > 2 {
		return s[:x.offset(s, args[2].(int64))]
	}
	return s
}

func right(x *execution, args []any) any {
	s := args[0].(string)
	taken := size(s[:x.offset(s, args[1].(int64))])
	return s[x.offset(s, size(s)-taken):]
}

func size(value any) int64 {
	switch v := value.(type) {
	case string:
		return int64(utf8.RuneCountInString(v))
	case map[string]any:
		return int64(len(v))
	}
	return int64(len(value.([]any)))
}

func reverse(x *execution, value any) any {
	if s, ok := value.(string); ok {
		x.spend(len(s), 1+utf8.UTFMax)
		runes := []rune(s)
		slices.Reverse(runes)
		return string(runes)
	}
	x.spend(len(value.([]any))+1, itemSize)
	list := slices.Clone(value.([]any))
	slices.Reverse(list)
	return list
}

func integerRange(x *execution, args []any) any {
	first, last, step := args[0].(int64), args[1].(int64), int64(1)
	if len(args) > 2 {
		step = args[2].(int64)
	}
	if step == 0 {
		fail(x.at, "the step of range() cannot be 0")
	}
	if cmp.Compare(first, last) == cmp.Compare(step, 0) {
		return []any{}
	}
	// Unsigned, the distance cannot overflow.
	steps := uint64(max(first, last)-min(first, last)) / uint64(max(step, -step))
	count := int(min(steps, maxMemory)) + 1
	x.spend(count, itemSize)
	list := make([]any, count)
	for i := range list {
		list[i] = first + int64(i)*step
	}
	return list
}

func id(entity any) int64 {
	if n, ok := entity.(node); ok {
		return int64(n)
	}
	return int64(entity.(edge))
}
