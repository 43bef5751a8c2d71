//go:build !amd64 || purego

package network

func fastest() kernel { return plain{} }
