package cypher

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

func abs(x *execution, number any) any {
	if whole, ok := number.(int64); ok {
		return x.arithmetic('*', whole, sign(whole))
	}
	return math.Abs(number.(float64))
}

func sign(number any) any {
	switch f := asFloat(number); {
	case f < 0:
		return int64(-1)
	case f > 0:
		return int64(1)
	}
	return int64(0)
}

// round sends a half up when it rounds to a whole number, and otherwise away from zero, as Neo4j does.
func round(x *execution, args []any) any {
	f, places := asFloat(args[0]), int64(0)
	if len(args) > 1 {
		places = args[1].(int64)
	}
	switch {
	case places < 0:
		fail(x.at, "round() cannot keep a negative number of places")
	case math.IsNaN(f) || math.IsInf(f, 0):
		return f
	case places == 0 && f-math.Floor(f) < 0.5:
		return math.Floor(f) + 0 // -0 becomes 0
	case places == 0:
		return math.Floor(f) + 1
	}
	// The digits as they are written decide: 1.005 becomes 1.01, though its float is a little less.
	const mostPlaces = 350 // no float has a digit beyond
	x.tick(mostPlaces)
	written, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'e', -1, 64))
	rounded, _ := strconv.ParseFloat(written.FloatString(int(min(places, mostPlaces))), 64)
	return rounded + 0
}

// toString writes a float as Java does: 1.0, 0.001, 1.0E-4, 1.0E7.
func toString(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case bool:
		return strconv.FormatBool(v)
	case int64:
		return strconv.FormatInt(v, 10)
	}
	f, format := value.(float64), byte('f')
	switch magnitude := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case magnitude >= 1e7 || magnitude < 1e-3 && f != 0:
		format = 'E'
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(f, format, -1, 64), "E")
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	if power, _ := strconv.Atoi(exponent); scientific {
		return digits + "E" + strconv.Itoa(power)
	}
	return digits
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func toInteger(x *execution, value any) any {
	switch v := value.(type) {
	case bool:
		return bit(v)
	case string:
		if v = width.Narrow.String(v); strings.Trim(v, numeral) != "" {
			return nil
		}
		if whole, err := strconv.ParseInt(v, 10, 64); err == nil {
			return whole
		}
		return toInteger(x, toFloat(v))
	case float64:
		if !(v >= -1<<63 && v < 1<<63) {
			fail(x.at, "%s does not fit a 64-bit integer; use toFloat()", toString(v))
		}
		return int64(v)
	}
	return value
}

// numeral holds the characters of a decimal number.
const numeral = "+-.0123456789eE"

func toFloat(value any) any {
	s, ok := value.(string)
	if !ok {
		return asFloat(value)
	}
	// Go also reads inf, nan and digits with underscores.
	s = strings.TrimSpace(s)
	if f, err := strconv.ParseFloat(s, 64); err == nil && (strings.Trim(s, numeral) == "" || s == toString(f)) {
		return f
	}
	return nil
}

func toBoolean(value any) any {
	switch v := value.(type) {
	case int64:
		return v != 0
	case string:
		if word := strings.ToLower(strings.TrimSpace(v)); word == "true" || word == "false" {
			return word == "true"
		}
		return nil
	}
	return value
}
