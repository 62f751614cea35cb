package knowledge

import "slices"

// MayBe reports whether a mention of a finder's type, such as PER, may name an entity of one of a
// knowledge base's types, such as Q5. A type whose class is unknown rules nothing out.
func MayBe(mentionType string, types []string) bool {
	return len(types) == 0 || slices.ContainsFunc(types, func(t string) bool {
		return classNamed(t) == unclassed || classNamed(t) == classNamed(mentionType)
	})
}
