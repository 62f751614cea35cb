package corpus

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

// readFolder tells what kind of folder it has, and reads it.
func (r *reader) readFolder(folder *entry) error {
	children, err := folder.list()
	if err != nil || folder.isEnvironment() {
		return err
	}
	if texts := folder.child(seqTexts); texts != nil {
		return r.readEntry(texts)
	}
	if isAgent(folder) {
		return r.readAgent(folder)
	}
	if isRasaProject(folder) {
		return r.readRasaProject(folder)
	}
	children = slices.DeleteFunc(withoutBratTexts(slices.Clone(children)), r.skipPaperwork)
	if parts := r.divide(children); parts != nil {
		return r.readSplits(folder, children, parts)
	}
	if classes, err := r.holdsClasses(children); err != nil {
		return err
	} else if classes {
		return r.readClasses(children)
	}
	r.warnOfHeldOut(children)
	for _, child := range children {
		if err := r.readMember(child); err != nil {
			return err
		}
	}
	return nil
}

// readMember reads something that the user did not name, so it need not be data.
func (r *reader) readMember(e *entry) error {
	if !e.isFolder && r.opts.Unlabelled && r.takesDocuments() {
		if isPlain(e.path) {
			return r.readDocument(e, "")
		}
		if !isArchive(e.path) && formatOf(e.path).name == "" {
			r.warn(e.whole().Problemf(notText))
			return nil
		}
	}
	return r.skipIfNotData(r.readEntry(e))
}

func (r *reader) skipIfNotData(err error) error {
	if failed, ok := errors.AsType[notData](err); ok {
		r.warn(failed.Source.Problemf("skipped: %s", failed.Message))
		return nil
	}
	return err
}

const notText = "skipped, as its name is not that of a text file"

func (r *reader) takesDocuments() bool { return r.opts.Format == "" || r.opts.Format == formatText }

// skipPaperwork picks out the files that describe data. The name of a data format,
// or labels inside, make a file data whatever it is called.
func (r *reader) skipPaperwork(e *entry) bool {
	if e.isFolder || formatOf(e.path).name != "" || isArchive(e.path) ||
		!slices.Contains([]string{"readme", "license", "licence", "copying", "notice", "changelog"}, stem(e)) {
		return false
	}
	// Markdown is left out, as it may quote a table or YAML.
	if textfile.Ext(e.path) != ".md" && sniff(r.headOf(e), &r.opts).name != "" {
		return false
	}
	if r.opts.Unlabelled {
		r.warn(e.whole().Problemf("skipped, as it is named like a README or a licence; name the file itself to read it"))
	}
	return true
}

// isPlain reports whether a name is one that a plain document may have.
func isPlain(path string) bool {
	ext := textfile.Ext(path)
	return strings.Trim(ext, ".0123456789") == "" || slices.Contains([]string{".txt", ".text", ".md", ".eml"}, ext)
}

// holdsClasses reports whether there are several folders of documents, and no data files.
func (r *reader) holdsClasses(children []*entry) (bool, error) {
	isData := errors.New("a data file")
	classes := 0
	for _, child := range children {
		var first *entry
		err := child.walk(nil, func(e *entry) error {
			if e != child && (formatOf(e.path).name != "" || isArchive(e.path) || splitWord(stem(e)) == splitTrain) {
				return isData
			}
			if first == nil && isPlain(e.path) {
				first = e
			}
			return nil
		})
		if err == isData {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if child.isFolder && first != nil {
			if head := r.headOf(first); looksLikeFastText(head, &r.opts) || looksLikeCoNLL(head, &r.opts) || looksLikeRasaMarkdown(head, &r.opts) {
				return false, nil
			}
			classes++
		}
	}
	return classes > 1 && r.takesDocuments(), nil
}

// headOf returns the start of a file. One that cannot be read gives its error when it is.
func (r *reader) headOf(e *entry) string {
	in, err := r.open(e)
	if err != nil {
		return ""
	}
	defer in.raw.Close()
	head, _ := in.head()
	return head
}

func (r *reader) readClasses(children []*entry) error {
	for _, class := range children {
		err := class.walk(nil, func(e *entry) error {
			switch {
			case e == class && r.opts.Unlabelled:
				return r.readMember(e)
			case e == class:
				r.warn(e.whole().Problemf("skipped, as it is in no class's folder"))
			case !isPlain(e.path):
				r.warn(e.whole().Problemf(notText))
			default:
				return r.readDocument(e, filepath.Base(class.path))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
