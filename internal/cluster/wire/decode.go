package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"time"
)

// ErrDamaged is the error of bytes that Encode did not make of the type.
var ErrDamaged = errors.New("a message from another process is damaged")

// deepest is beyond the nesting that the readers of JSON and YAML allow.
const deepest = 1 << 16

// Decode reads what Encode wrote. A time that has the offset of zone, which may be nil, is put in it.
func Decode[T any](data []byte, zone *time.Location) (*T, error) {
	d, value := decoder{data: data, zone: zone}, new(T)
	if d.value(reflect.ValueOf(value).Elem(), 0); d.failed || d.at != len(data) {
		return nil, ErrDamaged
	}
	return value, nil
}

// A decoder that has failed reads zeros.
type decoder struct {
	data []byte
	// text is a copy of data, which all strings share.
	text   string
	at     int
	zone   *time.Location
	failed bool
}

func (d *decoder) fail() { d.failed, d.at = true, len(d.data) }

func (d *decoder) unsigned() uint64 {
	n, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 {
		d.fail()
		return 0
	}
	d.at += size
	return n
}

func (d *decoder) signed() int64 {
	n := d.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

// count is of items that each take a byte or more.
func (d *decoder) count() int {
	n := d.unsigned()
	if n > uint64(len(d.data)-d.at) {
		d.fail()
		return 0
	}
	return int(n)
}

// value fills a zero value.
func (d *decoder) value(v reflect.Value, depth int) {
	if depth++; depth > deepest {
		d.fail()
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(d.unsigned() != 0)
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(d.signed())
	case reflect.Uint8, reflect.Uint32, reflect.Uint64:
		v.SetUint(d.unsigned())
	case reflect.Float32, reflect.Float64:
		if d.at += 8; d.at > len(d.data) {
			d.fail()
			return
		}
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(d.data[d.at-8:])))
	case reflect.String:
		if d.text == "" {
			d.text = string(d.data)
		}
		n := d.count()
		v.SetString(d.text[d.at : d.at+n])
		d.at += n
	case reflect.Pointer:
		if d.unsigned() != 0 {
			v.Set(reflect.New(v.Type().Elem()))
			d.value(v.Elem(), depth)
		}
	case reflect.Slice:
		if d.unsigned() == 0 {
			return
		}
		n := d.count()
		if v.Type().Elem().Kind() == reflect.Uint8 {
			v.SetBytes(d.data[d.at : d.at+n : d.at+n])
			d.at += n
			return
		}
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			d.value(v.Index(i), depth)
		}
	case reflect.Map:
		if d.unsigned() != 0 {
			d.entries(v, depth)
		}
	case reflect.Struct:
		if v.Type() == timeType {
			v.Set(reflect.ValueOf(d.time()))
			return
		}
		for i := range v.NumField() {
			d.value(v.Field(i), depth)
		}
	case reflect.Interface:
		if i := d.unsigned(); i >= uint64(len(dynamic)) {
			d.fail()
		} else if i > 0 {
			v.Set(d.fresh(reflect.TypeOf(dynamic[i]), depth))
		}
	}
}

func (d *decoder) fresh(t reflect.Type, depth int) reflect.Value {
	v := reflect.New(t).Elem()
	d.value(v, depth)
	return v
}

func (d *decoder) entries(v reflect.Value, depth int) {
	v.Set(reflect.MakeMap(v.Type()))
	for range d.count() {
		key := d.fresh(v.Type().Key(), depth)
		if !key.Comparable() {
			d.fail()
			return
		}
		v.SetMapIndex(key, d.fresh(v.Type().Elem(), depth))
	}
}

func (d *decoder) time() time.Time {
	t, offset := time.Unix(d.signed(), d.signed()), int(d.signed())
	if d.zone != nil {
		if _, own := t.In(d.zone).Zone(); own == offset {
			return t.In(d.zone)
		}
	}
	if offset == 0 {
		return t.UTC()
	}
	return t.In(time.FixedZone("", offset))
}
