package recipe

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/yamldoc"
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
			case key == "-" || value.Kind() == reflect.Map:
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

// Values returns each setting by its dotted key, written as Load's set takes it.
func (r *Recipe) Values() map[string]string {
	values := map[string]string{}
	for key, value := range r.settings() {
		values[key] = written(value)
	}
	for name, topic := range r.Topics {
		values[topicKey+name] = topic
	}
	return values
}

// eachSetting visits every value of a YAML file with its dotted key. notAMap is the message for any other file.
func eachSetting(file string, source []byte, notAMap string, visit func(key string, node *yaml.Node) error) error {
	var walk func(key string, node *yaml.Node) error
	walk = func(key string, node *yaml.Node) error {
		at := nlu.Source{File: file, Line: node.Line}
		if node.Kind != yaml.MappingNode {
			if key == "" {
				return at.Problemf("%s", notAMap)
			}
			if err := visit(key, node); err != nil {
				return at.Problemf("%v", err)
			}
			return nil
		}
		for pair := range slices.Chunk(node.Content, 2) {
			if err := walk(strings.TrimPrefix(key+"."+pair[0].Value, "."), pair[1]); err != nil {
				return err
			}
		}
		return nil
	}
	roots, err := yamldoc.Parse(source, file)
	if err != nil {
		return settingError{err}
	}
	for _, node := range roots {
		if err := walk("", node); err != nil {
			return settingError{err}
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

func (r *Recipe) setting(key string) (reflect.Value, error) {
	settings := r.settings()
	target, ok := settings[key]
	if !ok {
		keys := slices.Sorted(maps.Keys(settings))
		last := key[strings.LastIndex(key, ".")+1:]
		if near := slices.DeleteFunc(slices.Clone(keys), func(other string) bool { return !strings.Contains(other, last) }); len(near) > 0 && last != "" {
			return target, fmt.Errorf("there is no setting %q; did you mean %s?", key, strings.Join(near, " or "))
		}
		return target, fmt.Errorf("there is no setting %q; the settings are %s", key, strings.Join(keys, ", "))
	}
	return target, nil
}

// topicKey starts the keys whose last part is the user's.
const topicKey = "topics."

func (r *Recipe) assign(key string, node *yaml.Node) error {
	if name, isTopic := strings.CutPrefix(key, topicKey); isTopic || key == "topics" {
		if !isTopic || node.Kind != yaml.ScalarNode || node.Value == "" {
			return errors.New("topics maps each entity type to one topic, such as topics.age=person")
		}
		if r.Topics == nil {
			r.Topics = map[string]string{}
		}
		r.Topics[name] = node.Value
		return nil
	}
	target, err := r.setting(key)
	if err != nil {
		return err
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
	case Intents:
		return "single or multiple"
	case Dates:
		return "auto, past or future"
	case nlu.Kind:
		return nlu.KindsUsage
	case bool:
		return "true or false"
	case int:
		return "a whole number"
	case float64:
		return "a number"
	}
	return "text"
}
