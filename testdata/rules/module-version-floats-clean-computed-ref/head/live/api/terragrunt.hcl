terraform {
  source = "git::https://example.com/infra.git//api?ref=${run_cmd("cat", "release")}"
}
