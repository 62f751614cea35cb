package subword

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// A trie finds the pieces that start a text. Its nodes are numbered breadth first, so that
// the children of each are neighbours, in the order of their characters.
type trie struct {
	runes    []rune  // the character that leads to each node
	ids      []int32 // the piece that ends at each node, or none
	children []int32 // those of node n are children[n] up to children[n+1]
}

const (
	root = 0
	none = -1 // no node, or no id
)

func newTrie(ids map[string]int32) trie {
	// A node's keys are the pieces that pass through it, and share their first depth bytes.
	type node struct{ from, to, depth int }
	keys := slices.Sorted(maps.Keys(ids))
	nodes := []node{{0, len(keys), 0}}
	t := trie{runes: []rune{0}}
	for i := 0; i < len(nodes); i++ {
		n, id := nodes[i], int32(none)
		if n.from < n.to && len(keys[n.from]) == n.depth {
			id = ids[keys[n.from]]
			n.from++
		}
		t.ids, t.children = append(t.ids, id), append(t.children, int32(len(nodes)))
		for n.from < n.to {
			r, size := utf8.DecodeRuneInString(keys[n.from][n.depth:])
			child := node{n.from, n.from, n.depth + size}
			for child.to < n.to && strings.HasPrefix(keys[child.to], keys[n.from][:child.depth]) {
				child.to++
			}
			nodes, t.runes, n.from = append(nodes, child), append(t.runes, r), child.to
		}
	}
	t.children = append(t.children, int32(len(nodes)))
	return t
}

func (t *trie) empty() bool { return len(t.runes) == 1 }

// child returns the node that r leads to, or none.
func (t *trie) child(node int32, r rune) int32 {
	first := t.children[node]
	if i, ok := slices.BinarySearch(t.runes[first:t.children[node+1]], r); ok {
		return first + int32(i)
	}
	return none
}

// longest returns the longest piece below node that starts text. Its length is 0 if none does.
func (t *trie) longest(node int32, text []char) (id int32, length int) {
	for i := 0; i < len(text) && node != none; i++ {
		if node = t.child(node, text[i].r); node != none && t.ids[node] != none {
			id, length = t.ids[node], i+1
		}
	}
	return id, length
}

// encode writes unsigned varints: the number of nodes and then, for each node, its character,
// its id plus one, and the number of its children.
func (t *trie) encode() []byte {
	data := binary.AppendUvarint(nil, uint64(len(t.runes)))
	for n, r := range t.runes {
		for _, value := range [...]int32{r, t.ids[n] + 1, t.children[n+1] - t.children[n]} {
			data = binary.AppendUvarint(data, uint64(value))
		}
	}
	return data
}

// decodeTrie reports whether data is a trie whose ids are below size.
func decodeTrie(data []byte, size int32) (t trie, ok bool) {
	ok = true
	next := func(most int32) int32 {
		value, n := binary.Uvarint(data)
		if n <= 0 || value > uint64(most) {
			ok = false
			return 0
		}
		data = data[n:]
		return int32(value)
	}
	count := next(int32(min(len(data)/3, 1<<30)))
	if count == 0 {
		return t, false
	}
	t = trie{make([]rune, count), make([]int32, count), make([]int32, count+1)}
	t.children[root] = 1
	for n := range count {
		t.runes[n], t.ids[n] = next(utf8.MaxRune), next(size)-1
		t.children[n+1] = t.children[n] + next(count-t.children[n])
	}
	return t, ok && len(data) == 0 && t.children[count] == count
}
