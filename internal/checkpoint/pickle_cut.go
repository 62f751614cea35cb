package checkpoint

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
)

// operand is what follows an opcode: lines, or bytes that may give the length of more.
type operand struct {
	lines, width int
	isLength     bool
}

const stopOpcode, frameOpcode = '.', 0x95

// operandOf follows Python's pickletools.
func operandOf(opcode byte) operand {
	switch opcode {
	case 'I', 'L', 'F', 'S', 'V', 'P', 'g', 'p':
		return operand{lines: 1}
	case 'c', 'i':
		return operand{lines: 2}
	case 'K', 'h', 'q', 0x80, 0x82:
		return operand{width: 1}
	case 'M', 0x83:
		return operand{width: 2}
	case 'J', 'j', 'r', 0x84:
		return operand{width: 4}
	case 'G':
		return operand{width: 8}
	case 'U', 'C', 0x8a, 0x8c:
		return operand{width: 1, isLength: true}
	case 'T', 'X', 'B', 0x8b:
		return operand{width: 4, isLength: true}
	case 0x8d, 0x8e, 0x96, frameOpcode:
		return operand{width: 8, isLength: true}
	}
	return operand{}
}

// cutPickle returns the next pickle, with its lengths checked. gopickle takes as much memory as a damaged length claims.
func cutPickle(r *bufio.Reader) (*bytes.Buffer, error) {
	pickled := new(bytes.Buffer)
	for pickled.Len() < maxHeaderBytes {
		opcode, err := r.ReadByte()
		if err != nil {
			return nil, errCut
		}
		if pickled.WriteByte(opcode); opcode == stopOpcode {
			return pickled, nil
		}
		next := operandOf(opcode)
		for range next.lines {
			line, err := r.ReadSlice('\n')
			if err == bufio.ErrBufferFull {
				return nil, errDamaged
			}
			pickled.Write(line)
		}
		var number [8]byte
		if _, err := io.ReadFull(r, number[:next.width]); err != nil {
			return nil, errCut
		}
		pickled.Write(number[:next.width])
		switch length := binary.LittleEndian.Uint64(number[:]); {
		case !next.isLength:
		case length > maxHeaderBytes:
			return nil, errDamaged
		case opcode != frameOpcode: // which holds further opcodes
			if _, err := io.CopyN(pickled, r, int64(length)); err != nil {
				return nil, errCut
			}
		}
	}
	return nil, errDamaged
}
