package recipe

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Range is the values that a search may give one setting: its Choices, or else the numbers from Low to High.
type Range struct {
	Key       string
	Choices   []string
	Low, High float64
	// Log gives each factor of ten an equal share of the search.
	Log, Whole bool
}

// String writes the values as ParseRange reads them, or as a YAML list if it could not.
func (r Range) String() string {
	if strings.Contains(strings.Join(r.Choices, ""), ",") {
		return `["` + strings.Join(r.Choices, `", "`) + `"]`
	}
	if r.Choices != nil {
		return strings.Join(r.Choices, ",")
	}
	text := decimal(r.Low) + ".." + decimal(r.High)
	if r.Log {
		text += " log"
	}
	return text
}

// At returns the value at a place from 0 to 1.
func (r Range) At(place float64) string {
	if r.Choices != nil {
		return r.Choices[min(int(place*float64(len(r.Choices))), len(r.Choices)-1)]
	}
	low, high := r.ends()
	value := low + place*(high-low)
	if r.Log {
		value = math.Exp(value)
	}
	if r.Whole {
		value = math.Round(value)
	} else {
		// Further digits would only tell apart trials that are the same.
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	}
	return decimal(min(max(value, r.Low), r.High))
}

// Place is the inverse of At. A value outside the range, such as a 0 that leaves the choice to training, is in the middle.
func (r Range) Place(value string) float64 {
	if i := slices.Index(r.Choices, value); i >= 0 {
		return (float64(i) + 0.5) / float64(len(r.Choices))
	}
	number, err := strconv.ParseFloat(value, 64)
	if r.Choices != nil || err != nil || number < r.Low || number > r.High {
		return 0.5
	}
	if r.Log {
		number = math.Log(number)
	}
	low, high := r.ends()
	return (number - low) / (high - low)
}

// ends leaves the first and last whole numbers as much room as the others.
func (r Range) ends() (low, high float64) {
	if low, high = r.Low, r.High; r.Whole {
		low, high = low-0.5, high+0.5
	}
	if r.Log {
		return math.Log(low), math.Log(high)
	}
	return low, high
}

// Extremes returns the values which, if a recipe takes them, show that it takes the whole range.
func (r Range) Extremes() []string {
	if r.Choices != nil {
		return r.Choices
	}
	return []string{decimal(r.Low), decimal(r.High)}
}

func decimal(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

const rangeForms = "LOW..HIGH, LOW..HIGH log, or choices such as A,B,C"

// ParseRange reads KEY=LOW..HIGH, the same followed by "log", or KEY=A,B,C.
func ParseRange(text string) (Range, error) {
	key, values, ok := strings.Cut(text, "=")
	if !ok {
		return Range{}, settingError{fmt.Errorf("the range %q has no values; write KEY= and then %s", text, rangeForms)}
	}
	r, err := newRange(strings.TrimSpace(key), &yaml.Node{Kind: yaml.ScalarNode, Value: values})
	if err != nil {
		return r, settingError{err}
	}
	return r, nil
}

func newRange(key string, node *yaml.Node) (Range, error) {
	r, scratch := Range{Key: key}, &Recipe{}
	target, err := scratch.setting(key)
	if err != nil {
		return r, err
	}
	r.Whole = target.CanInt()
	if (r.Whole || target.CanFloat()) && strings.Contains(node.Value, "..") {
		if err := r.readEnds(node.Value); err != nil {
			return r, fmt.Errorf("%s cannot range over %q; %w", key, node.Value, err)
		}
		return r, nil
	}
	choices := node.Content
	if node.Kind == yaml.ScalarNode {
		for choice := range strings.SplitSeq(node.Value, ",") {
			choices = append(choices, &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(choice)})
		}
	}
	if len(choices) < 2 {
		return r, fmt.Errorf("%s needs several values to search; write %s, or fix one value with --set", key, rangeForms)
	}
	for _, choice := range choices {
		if err := scratch.assign(key, choice); err != nil {
			return r, err
		}
		r.Choices = append(r.Choices, written(target))
	}
	return r, nil
}

func (r *Range) readEnds(text string) error {
	text, r.Log = strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), "log")
	low, high, _ := strings.Cut(text, "..")
	var lowErr, highErr error
	r.Low, lowErr = strconv.ParseFloat(strings.TrimSpace(low), 64)
	r.High, highErr = strconv.ParseFloat(strings.TrimSpace(high), 64)
	switch {
	case lowErr != nil || highErr != nil || strings.Contains(text, "...") || math.IsInf(r.High-r.Low, 0):
		return errors.New("write " + rangeForms)
	case !(r.Low < r.High):
		return errors.New("write the lower end first")
	case r.Whole && (r.Low != math.Trunc(r.Low) || r.High != math.Trunc(r.High)):
		return errors.New("it takes whole numbers")
	case r.Log && r.Low <= 0:
		return errors.New("a log range starts above 0")
	}
	return nil
}

// written gives each value one spelling.
func written(value reflect.Value) string {
	if value.CanFloat() {
		return decimal(value.Float())
	}
	return fmt.Sprint(value.Interface())
}
