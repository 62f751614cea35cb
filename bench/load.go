package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A driver loads a server with requests that are ready for the wire. http.Client would cost more than an empty handler, and so hide the servers' differences.
type driver struct {
	address  string
	requests [][]byte
	// sent carries on from round to round, so that a slow server too meets every text.
	sent atomic.Int64
}

// driverOf has a request for each text or, if batch is above 1, for each whole batch of texts.
func (s *service) driverOf(ctx context.Context, path string, texts []string, batch int) (*driver, error) {
	d := &driver{address: s.address}
	for chunk := range slices.Chunk(texts[:len(texts)/batch*batch], batch) {
		body := map[string]any{"text": chunk[0]}
		if batch > 1 {
			body = map[string]any{"texts": chunk}
		}
		request, err := s.request(ctx, http.MethodPost, path, body)
		if err != nil {
			return nil, err
		}
		var wire bytes.Buffer
		if err := request.Write(&wire); err != nil {
			return nil, err
		}
		d.requests = append(d.requests, wire.Bytes())
	}
	return d, nil
}

// traffic is what came of a load: the sorted times of the requests that got a 200, and the errors of the rest.
type traffic struct {
	latencies []float64
	failures  []error
	seconds   float64
}

func (t traffic) latency(quantile float64) float64 {
	return t.latencies[int(quantile*float64(len(t.latencies)))]
}

// run keeps clients busy while more allows. Each waits for a reply before its next request.
func (d *driver) run(ctx context.Context, clients int, more func(number int64) bool) (all traffic) {
	each := make([]traffic, clients)
	var group sync.WaitGroup
	start := time.Now()
	for i := range each {
		group.Go(func() {
			var c connection
			defer c.close()
			for number := d.sent.Add(1); ctx.Err() == nil && more(number); number = d.sent.Add(1) {
				sent := time.Now()
				if err := c.exchange(d.address, d.requests[number%int64(len(d.requests))]); err != nil {
					each[i].failures = append(each[i].failures, err)
					c.close()
				} else {
					each[i].latencies = append(each[i].latencies, time.Since(sent).Seconds())
				}
			}
		})
	}
	group.Wait()
	all.seconds = time.Since(start).Seconds()
	for _, t := range each {
		all.latencies, all.failures = append(all.latencies, t.latencies...), append(all.failures, t.failures...)
	}
	slices.Sort(all.latencies)
	return all
}

// A connection is dialled when it is first needed, and kept alive.
type connection struct {
	socket  net.Conn
	replies *bufio.Reader
}

func (c *connection) exchange(address string, request []byte) (err error) {
	if c.socket == nil {
		if c.socket, err = net.Dial("tcp", address); err != nil {
			return err
		}
		c.replies = bufio.NewReader(c.socket)
	}
	c.socket.SetDeadline(time.Now().Add(time.Minute))
	if _, err := c.socket.Write(request); err != nil {
		return err
	}
	response, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

func (c *connection) close() {
	if c.socket != nil {
		c.socket.Close()
		c.socket = nil
	}
}
