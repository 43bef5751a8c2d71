//go:build !purego

#include "textflag.h"

// Each function here mirrors a method of the plain kernel, operation by operation.

DATA constants<>+0(SB)/4, $4.875
DATA constants<>+4(SB)/4, $(-4.875)
DATA constants<>+8(SB)/4, $378.0
DATA constants<>+12(SB)/4, $17325.0
DATA constants<>+16(SB)/4, $135135.0
DATA constants<>+20(SB)/4, $28.0
DATA constants<>+24(SB)/4, $3150.0
DATA constants<>+28(SB)/4, $62370.0
DATA constants<>+32(SB)/4, $1.0
DATA constants<>+36(SB)/4, $0.5
DATA constants<>+40(SB)/4, $127.0
DATA constants<>+44(SB)/4, $100.0
DATA constants<>+48(SB)/4, $(-100.0)
GLOBL constants<>(SB), RODATA|NOPTR, $52

// TANH_CONSTANTS fills Y8 to Y15 for TANH.
#define TANH_CONSTANTS \
	VBROADCASTSS constants<>+0(SB), Y8; \
	VBROADCASTSS constants<>+4(SB), Y9; \
	VBROADCASTSS constants<>+8(SB), Y10; \
	VBROADCASTSS constants<>+12(SB), Y11; \
	VBROADCASTSS constants<>+16(SB), Y12; \
	VBROADCASTSS constants<>+20(SB), Y13; \
	VBROADCASTSS constants<>+24(SB), Y14; \
	VBROADCASTSS constants<>+28(SB), Y15

// TANH replaces x by its tanh, and overwrites Y5 to Y7.
#define TANH(x) \
	VMINPS Y8, x, x; \
	VMAXPS Y9, x, x; \
	VMULPS x, x, Y5; \
	VADDPS Y10, Y5, Y6; \
	VMULPS Y5, Y6, Y6; \
	VADDPS Y11, Y6, Y6; \
	VMULPS Y5, Y6, Y6; \
	VADDPS Y12, Y6, Y6; \
	VMULPS Y13, Y5, Y7; \
	VADDPS Y14, Y7, Y7; \
	VMULPS Y5, Y7, Y7; \
	VADDPS Y15, Y7, Y7; \
	VMULPS Y5, Y7, Y7; \
	VADDPS Y12, Y7, Y7; \
	VMULPS x, Y6, Y6; \
	VDIVPS Y7, Y6, x

// GATE sets x to the tanh of eight sums times their scales.
#define GATE(sums, scales, x) \
	VCVTDQ2PS sums, x; \
	VMULPS    scales, x, x; \
	TANH(x)

#define LOGISTIC(x) \
	VBROADCASTSS constants<>+32(SB), Y5; \
	VADDPS       Y5, x, x; \
	VBROADCASTSS constants<>+36(SB), Y5; \
	VMULPS       Y5, x, x

// QUANTIZE stores Y0 as eight bytes.
#define QUANTIZE(to) \
	VBROADCASTSS constants<>+40(SB), Y5; \
	VMULPS       Y5, Y0, Y0; \
	VCVTPS2DQ    Y0, Y0; \
	VEXTRACTI128 $1, Y0, X5; \
	VPACKSSDW    X5, X0, X0; \
	VPACKSSWB    X0, X0, X0; \
	VMOVQ        X0, to

// PRODUCTS adds to eight sums the products of four inputs each. VPMADDUBSW wants one side
// unsigned, so the inputs (Y8) give their signs to the weights and keep their sizes (Y9).
// No value is -128, so neither the negation nor the sum of two products overflows.
#define PRODUCTS(offset, sums) \
	VMOVDQU    offset(SI), Y10; \
	VPSIGNB    Y8, Y10, Y10; \
	VPMADDUBSW Y10, Y9, Y10; \
	VPMADDWD   Y15, Y10, Y10; \
	VPADDD     Y10, sums, sums

// func multiplyAVX2(weights, in []int8, biases, sums []int32)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-96
	MOVQ     weights_base+0(FP), SI
	MOVQ     in_base+24(FP), BX
	MOVQ     in_len+32(FP), CX
	MOVQ     biases_base+48(FP), R8
	MOVQ     sums_base+72(FP), DI
	MOVQ     sums_len+80(FP), DX
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $15, Y15, Y15         // ones

rows:
	VMOVDQU 0(R8), Y0
	VMOVDQU 32(R8), Y1
	VMOVDQU 64(R8), Y2
	VMOVDQU 96(R8), Y3
	VMOVDQU 128(R8), Y4
	VMOVDQU 160(R8), Y5
	VMOVDQU 192(R8), Y6
	VMOVDQU 224(R8), Y7
	XORQ    AX, AX

inputs:
	VPBROADCASTD (BX)(AX*1), Y8
	VPABSB       Y8, Y9
	PRODUCTS(0, Y0)
	PRODUCTS(32, Y1)
	PRODUCTS(64, Y2)
	PRODUCTS(96, Y3)
	PRODUCTS(128, Y4)
	PRODUCTS(160, Y5)
	PRODUCTS(192, Y6)
	PRODUCTS(224, Y7)
	ADDQ         $256, SI
	ADDQ         $4, AX
	CMPQ         AX, CX
	JLT          inputs

	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ    $256, R8
	ADDQ    $256, DI
	SUBQ    $64, DX
	JGT     rows
	VZEROUPPER
	RET

// func poolAVX2(sums []int32, scales []float32, out []int8)
TEXT ·poolAVX2(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), SI
	MOVQ scales_base+24(FP), BX
	MOVQ out_base+48(FP), DI
	MOVQ out_len+56(FP), CX
	XORQ AX, AX
	TANH_CONSTANTS

features:
	LEAQ    (SI)(AX*4), R8
	VMOVDQU (R8), Y0
	MOVQ    $8, DX

places:
	LEAQ    (R8)(CX*4), R8
	VPMAXSD (R8), Y0, Y0
	DECQ    DX
	JNZ     places

	GATE(Y0, (BX)(AX*4), Y0)
	QUANTIZE((DI)(AX*1))
	ADDQ $8, AX
	CMPQ AX, CX
	JLT  features
	VZEROUPPER
	RET

// func advanceAVX2(sums []int32, scales, state []float32, out []int8)
TEXT ·advanceAVX2(SB), NOSPLIT, $0-96
	MOVQ sums_base+0(FP), SI
	MOVQ scales_base+24(FP), BX
	MOVQ state_base+48(FP), R8
	MOVQ state_len+56(FP), CX
	MOVQ out_base+72(FP), DI
	XORQ AX, AX
	TANH_CONSTANTS

	// Two loops keep each chain of dependent operations short enough to overlap with the next.
states:
	GATE((SI), (BX), Y0)
	GATE((SI)(CX*4), (BX)(CX*4), Y1)
	GATE((SI)(CX*8), (BX)(CX*8), Y2)
	LOGISTIC(Y1)
	LOGISTIC(Y2)
	VMULPS       (R8)(AX*4), Y2, Y2
	VMULPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VBROADCASTSS constants<>+44(SB), Y5
	VMINPS       Y5, Y0, Y0
	VBROADCASTSS constants<>+48(SB), Y5
	VMAXPS       Y5, Y0, Y0
	VMOVUPS      Y0, (R8)(AX*4)
	ADDQ         $32, SI
	ADDQ         $32, BX
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          states

	XORQ AX, AX

outputs:
	GATE((SI)(CX*8), (BX)(CX*8), Y1)
	VMOVUPS (R8)(AX*4), Y0
	TANH(Y0)
	LOGISTIC(Y1)
	VMULPS  Y1, Y0, Y0
	QUANTIZE((DI)(AX*1))
	ADDQ    $32, SI
	ADDQ    $32, BX
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     outputs
	VZEROUPPER
	RET
