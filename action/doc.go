// Package action holds the scripts of the GitHub action, action.yml, and their tests.
package action
