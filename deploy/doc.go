// Package deploy holds the files that run the server in production. Its only
// code is tests, which give each file to the real tool that reads it. They
// build no image and start no container, so they cannot show that one runs.
package deploy
