package queue

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/niyet-nlu/niyet/internal/cluster/wire"
)

const (
	// ticketSubject is followed by a version, a job and a task. A ticket holds its job's id.
	ticketSubject = "niyet.ticket."
	// jobSubject is followed by a job's id. Its client answers calls there.
	jobSubject = "niyet.job."
	// endedSubject has the id of each job that ends, and joinedSubject the Member that each worker starts as.
	endedSubject, joinedSubject = "niyet.ended", "niyet.joined"
	// censusSubject is where each worker answers with its Member.
	censusSubject = "niyet.census"

	// Time is counted in beats while the connection is up, so that neither a server's absence nor a pause of one's own counts.
	beat = 500 * time.Millisecond
	// leaseBeats is how long a worker may be silent before its tasks go to others.
	leaseBeats = 10
	// absentBeats is how long a client may be gone before its tasks are dropped.
	absentBeats = 20
	// retryPause lies between attempts.
	retryPause = 50 * time.Millisecond
	// fileLife is how long the server keeps the files of a client that was killed. One that lives sends them again when asked.
	fileLife = time.Hour
)

// Member describes a worker. It is JSON, which every version can read.
type Member struct {
	Name string `json:"name"`
	// Life changes when the worker starts again after a crash.
	Life    string `json:"life"`
	Release string `json:"release"`
	Version string `json:"version"`
	Threads int    `json:"threads"`
}

type verb uint8

const (
	take     verb = iota // the oldest task, with the first part of its body
	read                 // the part of the body at Offset
	start                // the worker has become free for a task that runs alone
	hold                 // the worker is still at it
	handBack             // the worker is stopping
	give                 // the part of the result at Offset, of Size bytes in all
	need                 // the file with this Hash is not on the server
)

// call is what a worker sends a client. Any but a take may be sent twice.
type call struct {
	Verb verb
	// Lease names one holding of one task.
	Lease, Worker, Life string
	Offset, Size        int
	Data                []byte
	Hash                string
}

type answer struct {
	// OK is false if there is no task to take, or if it is no longer this worker's.
	OK    bool
	Alone bool
	Size  int
	Data  []byte
}

func versionOf(opts Options) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(wire.Shape(call{}, answer{}), opts.Release, opts.Shape)))
}

// part cuts from data what fits in one message.
func (l *Link) part(data []byte) []byte { return data[:min(len(data), l.partSize())] }

func (l *Link) partSize() int { return int(min(l.conn.MaxPayload()/2, 512<<10)) }

// tickets makes the stream if need be. It is in memory, and a restart empties it.
func (l *Link) tickets(ctx context.Context) (jetstream.Stream, error) {
	return l.js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
		Name: "niyet", Subjects: []string{ticketSubject + ">"}, Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
		// A ticket that is sent again keeps its place in the queue.
		MaxMsgsPerSubject: 1, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true,
		MaxAge: fileLife, MaxBytes: 16 << 20,
	})
}
