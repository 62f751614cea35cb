package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// object is the members of a JSON object, which know their lines.
type object []member

// get returns the first of the named members that there is. One that is absent counts as null.
func (o object) get(names ...string) member {
	for _, name := range names {
		if i := slices.IndexFunc(o, func(m member) bool { return m.name == name }); i >= 0 {
			return o[i]
		}
	}
	return member{}
}

func (o object) has(name string) bool { return o.get(name).raw != nil }

func (o object) names() []string {
	names := make([]string, len(o))
	for i, m := range o {
		names[i] = m.name
	}
	return names
}

func (m member) isNull() bool { return m.raw == nil || m.raw.Kind() == 'n' }

// firstItem is the byte that opens a list's first item, ']' if it is empty, and 0 for any other value.
func (m member) firstItem() byte {
	if m.raw.Kind() != '[' {
		return 0
	}
	return bytes.TrimSpace(m.raw[1:])[0]
}

func (m member) stream() *jsonStream { return newJSONStream(bytes.NewReader(m.raw), m.at) }

func (m member) misshapen(name string) error {
	return m.at.Problemf("%.60q does not hold what this format has there; export the file again", name)
}

func (m member) object() (object, error) {
	if m.isNull() {
		return nil, nil
	}
	if m.raw.Kind() != '{' {
		return nil, m.misshapen(m.name)
	}
	_, members, err := m.stream().object()
	return members, err
}

func (m member) decode(into any) error {
	if m.isNull() {
		return nil
	}
	err := json.Unmarshal(m.raw, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return m.misshapen(cmp.Or(wrong.Field, m.name))
	} else if err != nil {
		return m.misshapen(m.name)
	}
	return nil
}

// eachMember visits the items of a list, under the list's name.
func (r *reader) eachMember(list member, visit func(item member) error) error {
	if list.isNull() {
		return nil
	}
	if list.raw.Kind() != '[' {
		return list.misshapen(list.name)
	}
	items := list.stream()
	if _, err := items.ReadToken(); err != nil {
		return items.failure(err)
	}
	for items.PeekKind() != ']' {
		item, err := items.value()
		if item.name = list.name; err == nil {
			err = r.goOn(visit(item))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachItem is eachMember with each item decoded.
func eachItem[T any](r *reader, list member, visit func(item T, at nlu.Source) error) error {
	return r.eachMember(list, func(m member) error {
		var item T
		if err := m.decode(&item); err != nil {
			return err
		}
		return visit(item, m.at)
	})
}

// readWholeJSON reads a file that holds one value.
func (r *reader) readWholeJSON(e *entry) (member, error) {
	in, err := r.open(e)
	if err != nil {
		return member{}, err
	}
	defer in.raw.Close()
	if _, err := in.text.Peek(1); err == io.EOF {
		return member{}, e.whole().Problemf("the file is empty")
	} else if err != nil {
		return member{}, err
	}
	value, err := newJSONStream(in.text, nlu.Source{File: e.path, Line: 1}).value()
	value.name = e.name()
	return value, err
}
