//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

// The query, in every lane.
#define X     Y8
#define Y     Y9
#define LOW   Y10
#define HIGH  Y11
#define REACH Y12
#define ZERO  Y13

// The part of the segment that is level with each face. Only that can be nearest to it.
#define BOTTOM Y6
#define TOP    Y7

// SQUARED_GAP sets out to the square of the gap between [low, high] and some laneBoxes, along one axis.
#define SQUARED_GAP(boxes, axis, low, high, out) \
	VMOVUPS (laneBoxes_low+32*axis)(boxes), out      \
	VSUBPS  high, out, out                           \
	VSUBPS  (laneBoxes_high+32*axis)(boxes), low, Y2 \
	VMAXPS  Y2, out, out                             \
	VMAXPS  ZERO, out, out                           \
	VMULPS  out, out, out

// BOX_DISTANCE sets Y0 to the square of the distance to some laneBoxes.
#define BOX_DISTANCE(boxes) \
	SQUARED_GAP(boxes, 0, X, X, Y0)      \
	SQUARED_GAP(boxes, 1, Y, Y, Y1)      \
	VADDPS Y1, Y0, Y0                    \
	SQUARED_GAP(boxes, 2, LOW, HIGH, Y1) \
	VADDPS Y1, Y0, Y0

#define PLANE(n, field) (sieveBlock_planes+n*lanePlanes__size+field)(DI)

// ENDS sets Y1 and Y2 to how far BOTTOM and TOP are in front of one plane of each face.
#define ENDS(n) \
	VMULPS PLANE(n, lanePlanes_x), X, Y3       \
	VMULPS PLANE(n, lanePlanes_y), Y, Y1       \
	VSUBPS PLANE(n, lanePlanes_offset), Y3, Y3 \
	VADDPS Y1, Y3, Y3                          \
	VMULPS PLANE(n, lanePlanes_z), BOTTOM, Y1  \
	VMULPS PLANE(n, lanePlanes_z), TOP, Y2     \
	VADDPS Y3, Y1, Y1                          \
	VADDPS Y3, Y2, Y2

// PAST_EDGE raises Y5 to how far both ends are past an edge.
#define PAST_EDGE(n) \
	ENDS(n)           \
	VMINPS Y2, Y1, Y1 \
	VMAXPS Y1, Y5, Y5

// WITHIN_REACH sets a bit for each lane of Y0 that is no more than REACH.
#define WITHIN_REACH(bits) \
	VCMPPS    $2, REACH, Y0, Y0 \
	VMOVMSKPS Y0, bits

// func sift(bounds *laneBoxes, blocks *sieveBlock, query *sieveQuery) uint64
TEXT ·sift(SB), NOSPLIT, $0-32
	MOVQ         bounds+0(FP), DI
	MOVQ         blocks+8(FP), SI
	MOVQ         query+16(FP), AX
	VBROADCASTSS sieveQuery_x(AX), X
	VBROADCASTSS sieveQuery_y(AX), Y
	VBROADCASTSS sieveQuery_low(AX), LOW
	VBROADCASTSS sieveQuery_high(AX), HIGH
	VBROADCASTSS sieveQuery_reachSquared(AX), REACH
	VXORPS       ZERO, ZERO, ZERO

	// BX has the blocks that are left, and AX the faces so far.
	BOX_DISTANCE(DI)
	WITHIN_REACH(BX)
	XORL  AX, AX
	TESTL BX, BX
	JZ    done

block:
	BSFL  BX, CX
	IMUL3Q $sieveBlock__size, CX, DI
	ADDQ  SI, DI

	BOX_DISTANCE(DI)
	VMAXPS (laneBoxes_low+64)(DI), LOW, BOTTOM
	VMINPS HIGH, BOTTOM, BOTTOM
	VMAXPS (laneBoxes_high+64)(DI), LOW, TOP
	VMINPS HIGH, TOP, TOP

	// Y4 is how far both ends are to one side of the face.
	ENDS(0)
	VMINPS Y2, Y1, Y4
	VMAXPS Y2, Y1, Y1
	VSUBPS Y1, ZERO, Y1
	VMAXPS Y1, Y4, Y4
	VMAXPS ZERO, Y4, Y4

	VMOVAPS ZERO, Y5
	PAST_EDGE(1)
	PAST_EDGE(2)
	PAST_EDGE(3)

	// Those two are square to each other.
	VMULPS Y4, Y4, Y4
	VMULPS Y5, Y5, Y5
	VADDPS Y5, Y4, Y4
	VMAXPS Y4, Y0, Y0
	WITHIN_REACH(DX)
	SHLL   $3, CX
	SHLQ   CX, DX
	ORQ    DX, AX

	LEAL -1(BX), DX
	ANDL DX, BX
	JNZ  block

done:
	VZEROUPPER
	MOVQ AX, ret+24(FP)
	RET
