package terminal

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// quietTime keeps quick work from flashing a bar.
const quietTime = 200 * time.Millisecond

// Progress shows a bar for one stage of work at a time, if it writes to a terminal. It is safe for concurrent use.
type Progress struct {
	out     io.Writer
	visible bool
	started time.Time

	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	stage string
	total int
}

// NewProgress shows nothing until the work has taken a moment.
func NewProgress(out io.Writer) *Progress {
	return &Progress{out: out, visible: Is(out), started: time.Now()}
}

// Update moves the bar. A total of 0 is unknown.
func (p *Progress) Update(stage string, done, total int) {
	if !p.visible || time.Since(p.started) < quietTime {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil || stage != p.stage || total != p.total {
		p.clear()
		p.stage, p.total = stage, total
		options := []progressbar.Option{
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(80 * time.Millisecond),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionClearOnFinish(),
			// Otherwise a spinner draws from a goroutine of its own, also over later output.
			progressbar.OptionSetSpinnerChangeInterval(0),
		}
		if total == 0 {
			total, options = -1, append(options, progressbar.OptionShowCount())
		}
		p.bar = progressbar.NewOptions(total, options...)
	}
	p.bar.Set(done)
}

// Clear takes the bar off the screen, to make room for other output. The next Update brings it back.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
}

func (p *Progress) clear() {
	if p.bar != nil {
		p.bar.Clear()
		p.bar = nil
	}
}
