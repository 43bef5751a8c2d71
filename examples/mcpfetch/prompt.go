package main

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// fetchPrompt is that of the reference fetch server, by which a person puts a URL into the conversation.
var fetchPrompt = &mcp.Prompt{
	Name:        "fetch",
	Description: "Adds what a URL holds to the conversation.",
	Arguments:   []*mcp.PromptArgument{{Name: "url", Description: "The URL to fetch.", Required: true}},
}

func (f *fetcher) handlePrompt(ctx context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	args := arguments{URL: request.Params.Arguments["url"], MaxLength: maxLength}
	if args.URL == "" {
		return nil, errors.New("the url argument is required")
	}
	result := &mcp.GetPromptResult{Description: "Contents of " + args.URL}
	content, err := f.fetch(ctx, args)
	if err != nil {
		result.Description, content = "Failed to fetch "+args.URL, []mcp.Content{remarks(err.Error())}
	}
	for _, block := range content {
		result.Messages = append(result.Messages, &mcp.PromptMessage{Role: "user", Content: block})
	}
	return result, nil
}
