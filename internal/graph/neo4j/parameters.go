package neo4j

import (
	"regexp"
	"slices"
)

func parametersOf(text string) []string {
	var names []string
	for _, found := range regexp.MustCompile(`\$([\pL\pN_]+)`).FindAllStringSubmatch(text, -1) {
		names = append(names, found[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}
