package augment

// EachRow visits the cells of each row of a list of words, in any layout that a lexicon may have.
func EachRow(path, encoding string, visit func(line int, cells []string)) error {
	return eachRow(path, encoding, visit)
}

// EachGroup visits the words of each row of a lexicon, without comments and Cilin's codes.
func EachGroup(path, encoding string, visit func(line int, words []string)) error {
	return eachRow(path, encoding, func(line int, cells []string) {
		if words, coded := groupOf(cells); len(words) > 1 || len(words) == 1 && !coded {
			visit(line, words)
		}
	})
}
