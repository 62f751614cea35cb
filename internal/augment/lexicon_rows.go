package augment

// EachGroup visits the words of each row of a lexicon, without comments and Cilin's codes.
func EachGroup(path, encoding string, visit func(line int, words []string)) error {
	return EachRow(path, encoding, func(line int, cells []string) {
		if words, coded := groupOf(cells); len(words) > 1 || len(words) == 1 && !coded {
			visit(line, words)
		}
	})
}
