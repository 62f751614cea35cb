package checkpoint

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

const saveAgain = "save the model with save_pretrained, which writes model.safetensors"

var errNotWeights = errors.New("only tensors are read, and nothing is run")

// storage is a run of numbers, which tensors may share.
type storage struct {
	kind   string
	count  int
	start  int64
	placed bool
}

// place reports whether the storage fits into the room at start.
func (s *storage) place(start, room int64) bool {
	s.start, s.placed = start, int64(s.count) <= room/numberBytes(s.kind)
	return s.placed
}

// view is a tensor as PyTorch describes it.
type view struct {
	storage        *storage
	offset         int
	shape, strides []int
}

// unpickler notes where tensors are, without reading them. It knows only the names that a dictionary of tensors uses.
type unpickler struct {
	storages map[string]*storage
}

func (u *unpickler) load(r *bufio.Reader) (value any, err error) {
	// On a malformed pickle gopickle may panic, as may the type assertions below.
	defer func() {
		if recover() != nil {
			value, err = nil, errDamaged
		}
	}()
	pickled, err := cutPickle(r)
	if err != nil {
		return nil, err
	}
	p := pickle.NewUnpickler(renamer{bufio.NewReader(pickled)})
	p.FindClass, p.PersistentLoad = findClass, u.findStorage
	value, err = p.Load()
	switch {
	case err == nil || errors.Is(err, errNotWeights):
		return value, err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCut
	}
	return nil, fmt.Errorf("%w: %.100s", errDamaged, err)
}

// renamer passes collections.OrderedDict on to findClass, as Collections.OrderedDict.
// gopickle would take it for its own, which cannot be given the items as Python 2 wrote them.
type renamer struct{ *bufio.Reader }

func (r renamer) ReadByte() (byte, error) {
	const name = "collections\nOrderedDict\n"
	if next, _ := r.Peek(len(name)); string(next) == name {
		_, err := r.Discard(1)
		return 'C', err
	}
	return r.Reader.ReadByte()
}

// numberKind is a storage's class.
type numberKind string

// function is a Python function, done in Go.
type function func(args []any) any

func (f function) Call(args ...any) (any, error) { return f(args), nil }

func findClass(module, name string) (any, error) {
	switch module + "." + name {
	case "torch._utils._rebuild_tensor", "torch._utils._rebuild_tensor_v2":
		return function(newView), nil
	case "Collections.OrderedDict":
		return function(newOrderedDict), nil
	case "torch._utils._rebuild_parameter":
		return function(func(args []any) any { return args[0] }), nil
	}
	kind, ok := map[string]numberKind{
		"DoubleStorage": "F64", "FloatStorage": "F32", "HalfStorage": "F16", "BFloat16Storage": "BF16",
		"LongStorage": "I64", "IntStorage": "I32", "ShortStorage": "I16", "CharStorage": "I8", "ByteStorage": "U8", "BoolStorage": "BOOL",
	}[name]
	if !ok || module != "torch" {
		return nil, fmt.Errorf("it calls for the Python code %q, but %w; %s", module+"."+name, errNotWeights, saveAgain)
	}
	return kind, nil
}

// findStorage takes ("storage", class, key, device, count), which the older layout follows with a view or None.
func (u *unpickler) findStorage(id any) (any, error) {
	fields := *id.(*types.Tuple)
	if fields[0] != "storage" || len(fields) > 5 && fields[5] != nil {
		return nil, fmt.Errorf("it holds other Python objects, but %w; %s", errNotWeights, saveAgain)
	}
	key := fields[2].(string)
	if u.storages[key] == nil {
		u.storages[key] = &storage{kind: string(fields[1].(numberKind)), count: natural(fields[4])}
	}
	return u.storages[key], nil
}

// newOrderedDict takes nothing, or a list of [key, value].
func newOrderedDict(args []any) any {
	dict := types.NewOrderedDict()
	for _, items := range args {
		for _, item := range *items.(*types.List) {
			pair := *item.(*types.List)
			dict.Set(pair[0], pair[1])
		}
	}
	return dict
}

// newView takes (storage, offset, shape, strides, ...).
func newView(args []any) any {
	v := view{storage: args[0].(*storage), offset: natural(args[1])}
	strides := *args[3].(*types.Tuple)
	for axis, size := range *args[2].(*types.Tuple) {
		v.shape, v.strides = append(v.shape, natural(size)), append(v.strides, natural(strides[axis]))
	}
	step := 1
	for axis, size := range slices.Backward(v.shape) {
		if v.strides[axis] != step {
			return v
		}
		step *= size
	}
	v.strides = nil
	return v
}

func natural(value any) int {
	if value.(int) < 0 {
		panic("negative size")
	}
	return value.(int)
}

// views returns the tensors of a dictionary.
func views(state any) map[string]view {
	found := map[string]view{}
	add := func(key, value any) {
		name, named := key.(string)
		if v, ok := value.(view); ok && named {
			found[name] = v
		}
	}
	switch state := state.(type) {
	case *types.OrderedDict:
		for key, entry := range state.Map {
			add(key, entry.Value)
		}
	case *types.Dict:
		for _, entry := range *state {
			add(entry.Key, entry.Value)
		}
	}
	return found
}
