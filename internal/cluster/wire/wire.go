// Package wire carries Go values between two copies of one program, and loses nothing of them.
// JSON follows the tags and methods that shape what users see. gob takes an empty list for none,
// and a pointer to 0 for nil, both of which show in a reply.
package wire

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

var timeType = reflect.TypeFor[time.Time]()

// dynamic lists what an interface may hold.
var dynamic = []any{
	nil, "", false, 0, int64(0), uint64(0), 0.0, json.Number(""), time.Time{}, []string{}, []any{}, map[string]any{}, map[any]any{},
	[]nlu.Keyword{}, graph.Node{}, graph.Relationship{}, graph.Path{},
}

// Encode writes every field of value. Functions are left out.
func Encode[T any](value *T) ([]byte, error) {
	var e encoder
	e.value(reflect.ValueOf(value).Elem())
	return e.buf, e.err
}

type encoder struct {
	buf []byte
	err error
}

func (e *encoder) count(n int) { e.buf = binary.AppendUvarint(e.buf, uint64(n)) }

// flag returns what it wrote.
func (e *encoder) flag(set bool) bool {
	if e.buf = append(e.buf, 0); set {
		e.buf[len(e.buf)-1] = 1
	}
	return set
}

func (e *encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Func:
	case reflect.Bool:
		e.flag(v.Bool())
	case reflect.Int, reflect.Int32, reflect.Int64:
		e.buf = binary.AppendVarint(e.buf, v.Int())
	case reflect.Uint8, reflect.Uint32, reflect.Uint64:
		e.buf = binary.AppendUvarint(e.buf, v.Uint())
	case reflect.Float32, reflect.Float64:
		e.buf = binary.LittleEndian.AppendUint64(e.buf, math.Float64bits(v.Float()))
	case reflect.String:
		e.count(v.Len())
		e.buf = append(e.buf, v.String()...)
	case reflect.Pointer:
		if e.flag(!v.IsNil()) {
			e.value(v.Elem())
		}
	case reflect.Slice:
		if !e.flag(!v.IsNil()) {
			return
		}
		if e.count(v.Len()); v.Type().Elem().Kind() == reflect.Uint8 {
			e.buf = append(e.buf, v.Bytes()...)
			return
		}
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case reflect.Map:
		if e.flag(!v.IsNil()) {
			e.entries(v)
		}
	case reflect.Struct:
		e.fields(v)
	case reflect.Interface:
		held := reflect.TypeOf(v.Interface())
		i := slices.IndexFunc(dynamic, func(known any) bool { return reflect.TypeOf(known) == held })
		if e.count(max(i, 0)); i < 0 {
			e.refuse(held)
		} else if i > 0 {
			e.value(v.Elem())
		}
	default:
		e.refuse(v.Type())
	}
}

func (e *encoder) refuse(t reflect.Type) {
	e.err = fmt.Errorf("a value of the type %v cannot be sent to another process", t)
}

// entries are sorted, so that equal data has one hash.
func (e *encoder) entries(v reflect.Value) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	e.count(len(keys))
	for _, key := range keys {
		e.value(key)
		e.value(v.MapIndex(key))
	}
}

func (e *encoder) fields(v reflect.Value) {
	if v.Type() == timeType {
		t := v.Interface().(time.Time)
		_, offset := t.Zone()
		for _, part := range [...]int64{t.Unix(), int64(t.Nanosecond()), int64(offset)} {
			e.buf = binary.AppendVarint(e.buf, part)
		}
		return
	}
	for i := range v.NumField() {
		if field := v.Field(i); field.CanInterface() {
			e.value(field)
		} else {
			e.refuse(v.Type())
		}
	}
}

// Shape describes the layout of the values' types. Two programs can exchange them if it is the same in both.
func Shape(values ...any) []byte {
	var shape []byte
	seen := map[reflect.Type]bool{}
	var add func(t reflect.Type)
	add = func(t reflect.Type) {
		if shape = fmt.Appendln(shape, t); t == nil || seen[t] || t == timeType {
			return
		}
		switch seen[t] = true; t.Kind() {
		case reflect.Struct:
			for field := range t.Fields() {
				shape = append(shape, field.Name...)
				add(field.Type)
			}
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			add(t.Elem())
		}
	}
	for _, value := range slices.Concat(dynamic, values) {
		add(reflect.TypeOf(value))
	}
	return shape
}
