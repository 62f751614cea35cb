package recipe

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"go.yaml.in/yaml/v4"
)

// settings returns each of the recipe's values by its dotted key.
func (r *Recipe) settings() map[string]reflect.Value {
	found := map[string]reflect.Value{}
	var walk func(prefix string, parent reflect.Value)
	walk = func(prefix string, parent reflect.Value) {
		for field, value := range parent.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			switch key := prefix + name; {
			case key == "-":
			case value.Kind() == reflect.Struct:
				walk(key+".", value)
			default:
				found[key] = value
			}
		}
	}
	walk("", reflect.ValueOf(r).Elem())
	return found
}

// apply assigns every value under a file's node.
func (r *Recipe) apply(file, key string, node *yaml.Node) error {
	source := nlu.Source{File: file, Line: node.Line}
	if node.Kind != yaml.MappingNode {
		if key == "" {
			return source.Problemf("a recipe is a map of settings; \"niyet recipe fast\" prints one")
		}
		if err := r.assign(key, node); err != nil {
			return source.Problemf("%v", err)
		}
		return nil
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if err := r.apply(file, strings.TrimPrefix(key+"."+pair[0].Value, "."), pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (r *Recipe) set(setting string) error {
	key, value, ok := strings.Cut(setting, "=")
	if !ok {
		return fmt.Errorf("the setting %q has no value; write KEY=VALUE", setting)
	}
	return r.assign(strings.TrimSpace(key), &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(value)})
}

func (r *Recipe) assign(key string, node *yaml.Node) error {
	settings := r.settings()
	target, ok := settings[key]
	if !ok {
		keys := slices.Sorted(maps.Keys(settings))
		last := key[strings.LastIndex(key, ".")+1:]
		if near := slices.DeleteFunc(slices.Clone(keys), func(other string) bool { return !strings.Contains(other, last) }); len(near) > 0 && last != "" {
			return fmt.Errorf("there is no setting %q; did you mean %s?", key, strings.Join(near, " or "))
		}
		return fmt.Errorf("there is no setting %q; the settings are %s", key, strings.Join(keys, ", "))
	}
	if node.Kind == yaml.ScalarNode && target.Kind() != reflect.String {
		// The setting has a type, so quotes around its value say nothing.
		node = &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(node.Value)}
	}
	var value any
	if node.Decode(&value) != nil || target.Type() != reflect.TypeFor[string]() && (value == nil || node.Value == "") || node.Kind != yaml.ScalarNode || node.Decode(target.Addr().Interface()) != nil || target.Kind() == reflect.Int && strings.Contains(node.Value, ".") {
		return fmt.Errorf("%s cannot be %q; it takes %s", key, node.Value, expected(target.Interface()))
	}
	return nil
}

func expected(value any) string {
	switch value.(type) {
	case Switch:
		return "auto, on or off"
	case bool:
		return "true or false"
	case int:
		return "a whole number"
	case float64:
		return "a number"
	}
	return "text"
}
