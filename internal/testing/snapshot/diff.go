package snapshot

import (
	"fmt"
	"strings"
)

// diff lists the lines that only want has (-) and that only got has (+), under
// their style and with their numbers. They are quoted so that blanks show.
func diff(want, got string) string {
	a, b := strings.Split(want, "\n"), strings.Split(got, "\n")
	common := commonLengths(a, b)
	var out strings.Builder
	heading := "" // of the current style, until it is written
	write := func(sign string, index int, line string) {
		fmt.Fprintf(&out, "%s%s %3d %q\n", heading, sign, index+1, line)
		heading = ""
	}
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && a[i] == b[j]:
			if strings.HasPrefix(a[i], styleMark) {
				heading = a[i] + "\n"
			}
			i++
			j++
		case j == len(b), i < len(a) && common[i+1][j] >= common[i][j+1]:
			write("-", i, a[i])
			i++
		default:
			write("+", j, b[j])
			j++
		}
	}
	return out.String()
}

// commonLengths holds, at [i][j], the length of the longest common subsequence of a[i:] and b[j:].
func commonLengths(a, b []string) [][]int {
	common := make([][]int, len(a)+1)
	for i := range common {
		common[i] = make([]int, len(b)+1)
	}
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if a[i] == b[j] {
				common[i][j] = common[i+1][j+1] + 1
			} else {
				common[i][j] = max(common[i+1][j], common[i][j+1])
			}
		}
	}
	return common
}
