#include "textflag.h"

// func Prefetch(rows []Row)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ rows_base+0(FP), AX
	MOVQ rows_len+8(FP), CX

next:
	DECQ       CX
	JLT        done
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	JMP        next

done:
	RET
