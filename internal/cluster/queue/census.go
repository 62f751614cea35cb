package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// The first worker has a beat to answer, and each further one this long.
const stragglerTime = 10 * time.Millisecond

// census lists the workers that answer.
func (l *Link) census() (members []Member) {
	replies, err := l.conn.SubscribeSync(l.conn.NewInbox())
	if err != nil {
		return nil
	}
	defer replies.Unsubscribe()
	l.conn.PublishRequest(censusSubject, replies.Subject, nil)
	for wait := beat; ; {
		msg, err := replies.NextMsg(wait)
		if err != nil {
			return members
		}
		var member Member
		if json.Unmarshal(msg.Data, &member) == nil {
			members = append(members, member)
		}
		if member.Version == l.version {
			wait = stragglerTime
		}
	}
}

// awaitWorkers counts the threads of those that can work for the job. It fails if all are of other versions.
func (j *Job) awaitWorkers() (threads int, err error) {
	for round := 0; ; round++ {
		var mismatch error
		for _, member := range j.census() {
			if member.Version == j.version {
				threads += member.Threads
			} else {
				mismatch = fmt.Errorf("the worker %s runs niyet %s (build %s), and this is %s (build %s); run one build on both",
					member.Name, member.Release, member.Version, j.release, j.version)
			}
		}
		switch {
		case threads > 0 && mismatch != nil:
			j.notef("%v. It gets no work", mismatch)
			fallthrough
		case threads > 0:
			return threads, nil
		case mismatch != nil && round > 0:
			return 0, mismatch
		case round == 1:
			j.notef("waiting for a worker; start one with: niyet worker --nats %s", j.Address)
		}
		if !pause(j.ctx, beat/2) {
			return 0, context.Cause(j.ctx)
		}
	}
}
