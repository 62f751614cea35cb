//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakBytes(process *os.ProcessState) (int64, error) {
	peak := int64(process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak, nil
	}
	return peak * 1024, nil // the others count kibibytes
}
