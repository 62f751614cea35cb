package load

import (
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
)

// parser reads a value. Its error completes a sentence that begins with the text and its column.
type parser func(text string) (any, error)

// parserOf knows the types of Neo4j's import tool. decimal is the decimal mark, if the user named it.
func parserOf(kind, decimal string) parser {
	switch kind {
	case "int", "long", "short", "byte", "integer":
		return func(text string) (any, error) { return parseInt(text, decimal) }
	case "float", "double":
		return func(text string) (any, error) { return parseFloat(text, decimal) }
	case "boolean", "bool":
		return parseBool
	case "date":
		return parseDate
	case "", "string", "char", "point", "localtime", "time", "localdatetime", "datetime", "duration":
		return func(text string) (any, error) { return text, nil }
	}
	return nil
}

const dropRemedy = `correct it or, if it stands for no value, list it under "drop" in niyet.yaml`

var (
	errNotNumber = errors.New("is not a number; " + dropRemedy)
	errMark      = errors.New(`could be read in two ways; write it as 1234.5 is, or give this file 'decimal: ","' or 'decimal: "."' in niyet.yaml`)
)

func parseInt(text, decimal string) (any, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, nil
	}
	plain, err := plainNumber(text, decimal, true)
	if err != nil {
		return nil, err
	}
	whole, fraction, _ := strings.Cut(plain, ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return nil, errors.New("is too large for an int; make the column a string or a float")
	case err != nil || strings.Trim(fraction, "0") != "":
		return nil, errors.New("is not a whole number in full digits; correct it, or make the column a float")
	}
	return n, nil
}

func parseFloat(text, decimal string) (_ any, err error) {
	if decimal == "," || strings.Trim(text, "0123456789.-") != "" {
		if text, err = plainNumber(text, decimal, false); err != nil {
			return nil, err
		}
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, errNotNumber
	}
	return x, nil
}

// plainNumber rewrites a number as people type it in the form that strconv reads.
func plainNumber(text, decimal string, isInt bool) (string, error) {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '−':
			return '-'
		case unicode.IsSpace(r) || r == '\'' || r == '’':
			return ' '
		}
		return unicode.ToLower(r)
	}, width.Fold.String(text))
	if strings.Trim(text, "0123456789+-e., ") != "" || !strings.ContainsAny(text, "0123456789") {
		return "", errNotNumber
	}
	unsigned := strings.TrimLeft(text, "+-")
	if decimal == "" {
		var err error
		if decimal, err = decimalMark(unsigned, isInt); err != nil {
			return "", err
		}
	}
	whole, fraction, hasFraction := strings.Cut(unsigned, decimal)
	if at := strings.IndexAny(whole, "., "); at >= 0 {
		if !isGrouped(whole, whole[at:at+1]) {
			return "", errNotNumber
		}
		whole = strings.ReplaceAll(whole, whole[at:at+1], "")
	}
	if whole = text[:len(text)-len(unsigned)] + whole; hasFraction {
		return whole + "." + fraction, nil
	}
	return whole, nil
}

// decimalMark is a point, as in the import tool. A comma is never taken for it unasked,
// since 1.234 further down the same column would then be a thousand and be read as one.
func decimalMark(number string, isInt bool) (string, error) {
	whole, _, hasPoint := strings.Cut(number, ".")
	switch {
	case isInt && hasPoint && isGrouped(number, "."):
		return "", errMark
	case !strings.Contains(number, ","):
	case !isGrouped(whole, ","), !isInt && !hasPoint && strings.Count(whole, ",") == 1:
		return "", errMark
	}
	return ".", nil
}

// isGrouped reports whether mark cuts digits into thousands.
func isGrouped(digits, mark string) bool {
	groups := strings.Split(digits, mark)
	for i, group := range groups {
		if strings.Trim(group, "0123456789") != "" || len(group) > 3 || i > 0 && len(group) < 3 || i == 0 && (group == "" || group[0] == '0') {
			return false
		}
	}
	return len(groups) > 1
}

func parseBool(text string) (any, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "t", "1", "是", "evet", "doğru":
		return true, nil
	case "false", "no", "n", "f", "0", "否", "hayır", "hayir", "yanlış", "yanliş":
		return false, nil
	}
	return nil, errors.New("is neither true nor false; " + dropRemedy)
}

// parseDate gives ISO text, which sorts as dates do. It refuses 01/02/2024, which has two readings.
func parseDate(text string) (any, error) {
	day := strings.TrimSuffix(width.Fold.String(text), " 00:00:00")
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "2.1.2006", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"} {
		if date, err := time.Parse(layout, day); err == nil {
			return date.Format(time.DateOnly), nil
		}
	}
	for _, layout := range []string{"2006-01", "2006"} {
		if _, err := time.Parse(layout, day); err == nil {
			return day, nil
		}
	}
	return nil, errors.New("is not a date with one reading, such as 2024-12-31; " + dropRemedy)
}
