package main

import (
	"flag"
	"io"
	"os"
	"strings"
)

// parse sets the flags, wherever they stand before "--", and returns the other arguments.
func parse(flags *flag.FlagSet, args []string) (names []string, _ error) {
	for len(args) > 0 {
		if len(names) > 0 && isName(args[0]) {
			names, args = append(names, args[0]), args[1:]
			continue
		}
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		used, rest := args[:len(args)-flags.NArg()], flags.Args()
		if len(rest) == 0 || len(used) > 0 && used[len(used)-1] == "--" {
			return append(names, rest...), nil
		}
		names, args = append(names, rest[0]), rest[1:]
	}
	return names, nil
}

// isName reports whether an argument that follows a file's name is another. It is
// if there is such a file, so that a file among those of a wildcard cannot set a flag.
func isName(arg string) bool {
	if !strings.HasPrefix(arg, "-") {
		return true
	}
	_, err := os.Lstat(arg)
	return err == nil
}

// isPiped reports whether stdin is anything but a terminal or another device.
func isPiped(stdin io.Reader) bool {
	file, ok := stdin.(*os.File)
	if !ok {
		return stdin != nil
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}
