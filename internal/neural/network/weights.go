package network

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// weight is a tensor, in float32 or as int8 codes with a scale for each row. A dense layer's is [out, in].
type weight struct {
	Shape []int `json:"shape"`
	Int8  bool  `json:"int8,omitempty"`
	// Fresh means that it did not come from a checkpoint.
	Fresh  bool `json:"fresh,omitempty"`
	values []float32
	codes  []int8
	scales []float32
}

func (w *weight) holding(values []float32) *weight {
	return &weight{Shape: w.Shape, Fresh: w.Fresh, values: values}
}

func elements(shape []int) int {
	n := 1
	for _, size := range shape {
		n *= size
	}
	return n
}

// start draws one value of a new weight whose rows have the given width.
type start func(random *rand.Rand, width int) float64

func zeros(*rand.Rand, int) float64             { return 0 }
func ones(*rand.Rand, int) float64              { return 1 }
func gaussian(random *rand.Rand, _ int) float64 { return 0.1 * random.NormFloat64() }
func uniform(random *rand.Rand, width int) float64 {
	return (2*random.Float64() - 1) / math.Sqrt(float64(width))
}

func drawn(draw start, random *rand.Rand, shape []int) *weight {
	w := &weight{Shape: shape, Fresh: true, values: make([]float32, elements(shape))}
	for i := range w.values {
		w.values[i] = float32(draw(random, shape[len(shape)-1]))
	}
	return w
}

// addRow adds a share of a table's row to sum.
func (w *weight) addRow(sum []float32, row int32, share float32) {
	from, width := int(row)*w.Shape[1], w.Shape[1]
	if !w.Int8 {
		vec.AddScaled(sum, w.values[from:][:width], share)
		return
	}
	scale, sum := share*w.scales[row], sum[:width]
	for i, code := range w.codes[from:][:width] {
		sum[i] += scale * float32(code)
	}
}

func (w *weight) quantized() *weight {
	width := w.Shape[1]
	q := &weight{Shape: w.Shape, Int8: true, codes: make([]int8, len(w.values)), scales: make([]float32, w.Shape[0])}
	for row := range q.scales {
		values, codes, largest := w.values[row*width:][:width], q.codes[row*width:][:width], float32(1e-20)
		for _, value := range values {
			if size := math.Float32frombits(math.Float32bits(value) &^ (1 << 31)); size > largest {
				largest = size
			}
		}
		q.scales[row] = largest / 127
		for i, value := range values {
			codes[i] = int8(math.RoundToEven(float64(value * (127 / largest))))
		}
	}
	return q
}

// Quantized returns the network with the encoder's vocabulary and matrices, or the given word vectors, in int8.
func (n *Network) Quantized() *Network { return n.quantized(func(string) bool { return true }) }

// FrozenQuantized leaves the weights that are trained in float32. The layers above then learn from what they will be served.
func (n *Network) FrozenQuantized() *Network { return n.quantized(n.isFrozen) }

func (n *Network) quantized(chosen func(name string) bool) *Network {
	q := n.clone()
	for name, w := range n.weights {
		large := name == "words" && n.Encoder != nil || name == givenName || strings.HasPrefix(name, "layer.") && strings.HasSuffix(name, ".weight")
		if large && !w.Int8 && chosen(name) {
			q.weights[name] = w.quantized()
		}
	}
	return q
}

type stored struct {
	Spec    Spec               `json:"spec"`
	Weights map[string]*weight `json:"weights"`
}

// Save adds the network's members, under a name.
func (n *Network) Save(w *bundle.Writer, name string) {
	w.JSON(name+".json", stored{n.Spec, n.weights})
	for _, key := range slices.Sorted(maps.Keys(n.weights)) {
		if member, weight := name+"/"+key, n.weights[key]; weight.Int8 {
			bundle.PutArray(w, member, weight.codes)
			bundle.PutArray(w, member+".scales", weight.scales)
		} else {
			bundle.PutArray(w, member, weight.values)
		}
	}
}

// Load reads what Save wrote. NewRunner finds any weight that does not fit the spec.
func Load(r *bundle.Reader, name string) *Network {
	var s stored
	r.JSON(name+".json", &s)
	r.Fail(s.Spec.Parts.Validate())
	if s.Spec.Encoder != nil {
		r.Fail(s.Spec.Encoder.Validate())
	}
	if s.Spec.Keywords != nil {
		r.Fail(s.Spec.Keywords.Validate())
	}
	for key, w := range s.Weights {
		member := name + "/" + key
		if !r.Require(w != nil, member) {
			break
		}
		if w.Int8 {
			w.codes, w.scales = bundle.Array[int8](r, member), bundle.Array[float32](r, member+".scales")
			r.Require(len(w.Shape) == 2 && len(w.scales) == w.Shape[0] && len(w.codes) == elements(w.Shape), member)
		} else {
			w.values = bundle.Array[float32](r, member)
			r.Require(len(w.values) == elements(w.Shape), member)
		}
	}
	n := &Network{Spec: s.Spec, weights: s.Weights}
	tags := n.Scheme().Tags()
	r.Require(tags > 0 && tags < 1<<12 && len(n.Moves()) == (tags+1)*tags, name)
	return n
}
