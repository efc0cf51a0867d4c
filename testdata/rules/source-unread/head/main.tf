locals {
  deep = []
}
