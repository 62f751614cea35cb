package cypher

import (
	"math"
	"slices"
	"strings"
	"sync"
)

var operators = sync.OnceValue(func() map[string]function {
	const nullable = anything | aNull
	test := func(apply func(*execution, []any) any, params ...kind) function {
		return function{params: params, result: aBoolean, apply: apply}
	}
	inequality := func(accept func(sign int) bool) function {
		return test(func(x *execution, a []any) any {
			if sign, ok := x.compare(a[0], a[1]); ok {
				return accept(sign)
			}
			if kindOf(a[0])&aNumber != 0 && kindOf(a[1])&aNumber != 0 {
				return false // one is NaN
			}
			return nil
		}, anything, anything)
	}
	onStrings := func(accept func(s, part string) bool) function {
		return test(bothStrings(func(_ *execution, s, part string) bool { return accept(s, part) }), anything, anything)
	}
	arithmetic := func(operator byte) function {
		return function{params: takes(aNumber, aNumber), result: aNumber, apply: func(x *execution, a []any) any { return x.arithmetic(operator, a[0], a[1]) }}
	}
	return map[string]function{
		"=":           test(func(x *execution, a []any) any { return x.equal(a[0], a[1]) }, anything, anything),
		"<>":          test(func(x *execution, a []any) any { return not(x.equal(a[0], a[1])) }, anything, anything),
		"<":           inequality(func(sign int) bool { return sign < 0 }),
		"<=":          inequality(func(sign int) bool { return sign <= 0 }),
		">":           inequality(func(sign int) bool { return sign > 0 }),
		">=":          inequality(func(sign int) bool { return sign >= 0 }),
		"IS NULL":     test(func(_ *execution, a []any) any { return a[0] == nil }, nullable),
		"IS NOT NULL": test(func(_ *execution, a []any) any { return a[0] != nil }, nullable),
		"IN":          test(isIn, nullable, anything),
		"STARTS WITH": onStrings(strings.HasPrefix),
		"ENDS WITH":   onStrings(strings.HasSuffix),
		"CONTAINS":    onStrings(strings.Contains),
		"=~":          test(bothStrings(matchesVarying), anything, anything),

		"+":       {params: takes(anything, anything), result: aNumber | aString | aList, apply: add},
		"-":       arithmetic('-'),
		"*":       arithmetic('*'),
		"/":       arithmetic('/'),
		"%":       arithmetic('%'),
		"^":       {params: takes(aNumber, aNumber), result: aFloat, apply: func(_ *execution, a []any) any { return math.Pow(asFloat(a[0]), asFloat(a[1])) }},
		"unary +": {params: takes(aNumber), result: aNumber, apply: func(_ *execution, a []any) any { return a[0] }},
		"unary -": {params: takes(aNumber), result: aNumber, apply: func(x *execution, a []any) any { return x.arithmetic('-', int64(0), a[0]) }},
		"[]":      {params: takes(aList|hasProperties, anInteger|aString), result: anything, apply: subscript},
		"[..]":    {params: takes(aList, anInteger, anInteger), result: aList, apply: slice},
	}
})

// bothStrings makes a test of two strings that is null for other types.
func bothStrings(accept func(x *execution, a, b string) bool) func(*execution, []any) any {
	return func(x *execution, args []any) any {
		if kindOf(args[0])|kindOf(args[1]) != aString {
			return nil
		}
		return accept(x, args[0].(string), args[1].(string))
	}
}

func isIn(x *execution, args []any) any {
	var result any = false
	for _, item := range asList(args[1]) {
		if same := x.equal(args[0], item); same == true {
			return true
		} else if same == nil {
			result = nil
		}
	}
	return result
}

func add(x *execution, args []any) any {
	a, b := args[0], args[1]
	kinds := kindOf(a) | kindOf(b)
	switch {
	case kinds&aList != 0:
		x.spend(len(asList(a))+len(asList(b))+1, itemSize)
		return append(append(make([]any, 0, len(asList(a))+len(asList(b))), asList(a)...), asList(b)...)
	case kinds&^aNumber == 0:
		return x.arithmetic('+', a, b)
	case kinds&aString == 0 || kinds&^(aString|aNumber) != 0:
		fail(x.at, "cannot add %s and %s", kindOf(a), kindOf(b))
	}
	left, right := toString(a), toString(b)
	x.spend(len(left)+len(right)+itemSize, 1)
	return left + right
}

func (x *execution) arithmetic(operator byte, left, right any) any {
	if kindOf(left)|kindOf(right) != anInteger {
		a, b := asFloat(left), asFloat(right)
		switch operator {
		case '+':
			return a + b
		case '-':
			return a - b
		case '*':
			return a * b
		case '/':
			return a / b
		}
		return math.Mod(a, b)
	}
	a, b := left.(int64), right.(int64)
	var result int64
	var overflows bool
	switch {
	case operator == '+':
		result = a + b
		overflows = result < a != (b < 0)
	case operator == '-':
		result = a - b
		overflows = result > a != (b < 0)
	case operator == '*':
		result = a * b
		overflows = a != 0 && result/a != b || a == -1 && b == math.MinInt64
	case b == 0:
		fail(x.at, "division by zero")
	case operator == '/':
		result = a / b
		overflows = a == math.MinInt64 && b == -1
	default:
		result = a % b
	}
	if overflows {
		fail(x.at, "%d %c %d does not fit a 64-bit integer; convert one side with toFloat()", a, operator, b)
	}
	return result
}

func subscript(x *execution, args []any) any {
	list, isList := args[0].([]any)
	if !isList {
		require(x.at, kindOf(args[1]), aString)
		key := args[1].(string)
		return x.property(x.at, args[0], key, x.store.Name(key))
	}
	require(x.at, kindOf(args[1]), anInteger)
	return itemAt(list, args[1].(int64))
}

// fromEnd turns a negative index into one that counts from the start.
func fromEnd(list []any, i int64) int64 {
	if i < 0 {
		return i + int64(len(list))
	}
	return i
}

func itemAt(list []any, i int64) any {
	if i = fromEnd(list, i); i < 0 || i >= int64(len(list)) {
		return nil
	}
	return list[i]
}

func slice(_ *execution, args []any) any {
	list := args[0].([]any)
	bound := func(i any) int64 { return min(max(fromEnd(list, i.(int64)), 0), int64(len(list))) }
	return slices.Clip(list[bound(args[1]):max(bound(args[1]), bound(args[2]))])
}
