package recipe

import (
	"reflect"
	"slices"
	"testing"
)

// A path that is missing from Paths would be read from a worker's own disk.
func TestEverySettingThatTakesAnyTextIsAPath(t *testing.T) {
	const file = "some/file"
	for key, value := range new(Recipe).settings() {
		if value.Kind() != reflect.String || slices.Contains([]string{"description", "noise.encoding"}, key) {
			continue
		}
		r, err := Load(relationalLearner, []string{key + "=" + file})
		if err == nil && !slices.ContainsFunc(r.Paths(), func(p Path) bool { return *p.Value == file }) {
			t.Errorf("%s is not among the Paths", key)
		}
	}
}
