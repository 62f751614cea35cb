package recipe

import (
	"cmp"
	"embed"
	"errors"
	"slices"

	"github.com/niyet-nlu/niyet/internal/textfile"
	"go.yaml.in/yaml/v4"
)

// spaces holds a built-in recipe's default search space under the recipe's name.
//
//go:embed spaces/*.yaml
var spaces embed.FS

// Space is the settings that a search may change, with a Range for each.
type Space []Range

// With returns the space with r in place of any other range of its setting.
func (s Space) With(r Range) Space { return append(s.Without(r.Key), r) }

// Without returns the space less some settings.
func (s Space) Without(keys ...string) Space {
	return slices.DeleteFunc(slices.Clone(s), func(r Range) bool { return slices.Contains(keys, r.Key) })
}

// ReadSpace reads a file that is laid out as a recipe is, with ranges for values.
func ReadSpace(file string) (Space, error) {
	source, err := textfile.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return parseSpace(file, source)
}

func parseSpace(file string, source []byte) (space Space, err error) {
	const notAMap = "a search space is a map from settings to ranges, such as linear.intent.cost: 0.1..10 log"
	err = eachSetting(file, source, notAMap, func(key string, node *yaml.Node) error {
		r, err := newRange(key, node)
		space = space.With(r)
		return err
	})
	if err == nil && len(space) == 0 {
		err = settingError{errors.New(file + ": " + notAMap)}
	}
	return space, err
}

// DefaultSpace returns the space of the built-in recipe that is most like the named one, and
// the settings which a recipe file changes from that recipe. Those are its owner's to choose.
func DefaultSpace(nameOrFile string) (space Space, changed []string, err error) {
	nameOrFile = cmp.Or(nameOrFile, Default)
	r, err := Load(nameOrFile, nil)
	if err != nil {
		return nil, nil, err
	}
	values, nearest := r.Values(), map[string]string(nil)
	for _, name := range Names() {
		source, absent := spaces.ReadFile("spaces/" + name + ".yaml")
		other, err := Load(name, nil)
		if err != nil {
			return nil, nil, err
		}
		if absent != nil || other.Learner != r.Learner || nearest != nil && differences(values, other.Values()) >= differences(values, nearest) {
			continue
		}
		if space, err = parseSpace("the space of "+name, source); err != nil {
			return nil, nil, err
		}
		nearest = other.Values()
	}
	if slices.Contains(Names(), nameOrFile) {
		return space, nil, nil
	}
	source, err := sourceOrFile(nameOrFile)
	if err != nil {
		return nil, nil, err
	}
	err = eachSetting(nameOrFile, source, "", func(key string, _ *yaml.Node) error {
		if values[key] != nearest[key] {
			changed = append(changed, key)
		}
		return nil
	})
	return space, changed, err
}

func differences(a, b map[string]string) (count int) {
	for key, value := range a {
		if b[key] != value {
			count++
		}
	}
	return count
}
