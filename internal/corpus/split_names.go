package corpus

import (
	"slices"
	"strings"
	"unicode"
)

const (
	splitTrain = "train"
	splitValid = "valid"
	splitAll   = "all"
)

// splitWord is the kind of split that a whole word names, if any.
func splitWord(word string) string {
	switch strings.ToLower(word) {
	case "train", "training":
		return splitTrain
	case "valid", "validation", "val", "dev", "devel":
		return splitValid
	case "test", "testing", "testa", "testb":
		return "test"
	}
	return ""
}

// cutSplitWord returns the last word of a name that names a split, and the other words,
// less numbers and those that say nothing: "oos_val_data_2" gives "val" and "oos".
func cutSplitWord(name string) (word, rest string) {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(w string) bool { return slices.Contains([]string{"data", "dataset", "set", "split"}, w) })
	for i, w := range slices.Backward(words) {
		if splitWord(w) != "" {
			return w, strings.Join(slices.Delete(words, i, i+1), " ")
		}
	}
	return "", strings.Join(words, " ")
}

// splitKind is the kind of split that a name such as "oos_val" or "wnut17train" mentions last.
func splitKind(name string) string {
	word, _ := cutSplitWord(name)
	return splitWord(word)
}

// isBareSplit reports whether a name, such as "train" or "test_set", says only which split it is.
func isBareSplit(name string) bool {
	word, rest := cutSplitWord(name)
	return word != "" && rest == ""
}

// splitsAmong returns the names that form a set of splits. Two must differ only in
// their kind, as "faq_train" and "faq_test" do and "train_tickets" and "covid_test"
// do not. Any name that mentions a kind which those lack then joins them.
func splitsAmong(names []string) []string {
	kindsBeside := map[string][]string{}
	for _, name := range names {
		if word, rest := cutSplitWord(name); word != "" && !slices.Contains(kindsBeside[rest], splitWord(word)) {
			kindsBeside[rest] = append(kindsBeside[rest], splitWord(word))
		}
	}
	paired := map[string]bool{}
	for _, kinds := range kindsBeside {
		for _, kind := range kinds {
			if len(kinds) > 1 {
				paired[kind] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		word, rest := cutSplitWord(name)
		return len(paired) == 0 || word == "" || len(kindsBeside[rest]) < 2 && paired[splitWord(word)]
	})
}

// IsTestSplit reports whether the name of a split, or that of a file without its extension, says that it holds test data.
func IsTestSplit(name string) bool { return splitKind(name) == "test" }
