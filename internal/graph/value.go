package graph

import (
	"encoding/binary"
	"fmt"
	"math"
)

// A stored value is one of these tags, then a length or a number, then any content.
const (
	boolTag byte = iota
	intTag
	floatTag
	stringTag
	listTag
)

// appendValue panics on a value that no property can hold.
func appendValue(data []byte, value any, inList bool) []byte {
	head := func(tag byte, number uint64) []byte { return binary.AppendUvarint(append(data, tag), number) }
	switch value := value.(type) {
	case bool:
		if value {
			return head(boolTag, 1)
		}
		return head(boolTag, 0)
	case int64:
		return head(intTag, uint64(value))
	case float64:
		return head(floatTag, math.Float64bits(value))
	case string:
		return append(head(stringTag, uint64(len(value))), value...)
	case []any:
		if !inList {
			data = head(listTag, uint64(len(value)))
			for _, item := range value {
				data = appendValue(data, item, true)
			}
			return data
		}
	}
	panic(fmt.Sprintf("graph: a property cannot hold this %T", value))
}

// readValue returns the value that data starts with, or nil if it is damaged.
func readValue(data []byte, inList bool) (value any, rest []byte) {
	if len(data) == 0 {
		return nil, nil
	}
	number, width := binary.Uvarint(data[1:])
	if width <= 0 {
		return nil, nil
	}
	tag, rest := data[0], data[1+width:]
	fits := number <= uint64(len(rest))
	switch {
	case tag == boolTag:
		return number != 0, rest
	case tag == intTag:
		return int64(number), rest
	case tag == floatTag:
		return math.Float64frombits(number), rest
	case tag == stringTag && fits:
		return string(rest[:number]), rest[number:]
	case tag == listTag && fits && !inList:
		list := make([]any, number)
		for i := range list {
			if list[i], rest = readValue(rest, true); list[i] == nil {
				return nil, nil
			}
		}
		return list, rest
	}
	return nil, nil
}

// ScalarKey gives a map key that equal strings, booleans and numbers share, as 1 and 1.0 do.
// It reports false for other values and for NaN, which equals nothing.
func ScalarKey(value any) (any, bool) {
	switch number := value.(type) {
	case string, int64, bool:
		return value, true
	case float64:
		if number == math.Trunc(number) && number >= -1<<63 && number < 1<<63 {
			return int64(number), true
		}
		return value, !math.IsNaN(number)
	}
	return nil, false
}
