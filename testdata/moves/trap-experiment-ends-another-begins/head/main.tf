resource "random_uuid" "installation" {}

resource "random_bytes" "cookie_signing" {
  length = 32
}

resource "random_id" "search_ranking" {
  byte_length = 8
}

resource "time_static" "search_ranking" {}

resource "local_sensitive_file" "flags" {
  filename = "out/flags.json"
  content = jsonencode({
    installation = random_uuid.installation.result
    signing_key  = random_bytes.cookie_signing.hex
    running = {
      experiment = "search-ranking"
      variants   = ["bm25", "semantic", "hybrid"]
      salt       = random_id.search_ranking.hex
      started    = time_static.search_ranking.rfc3339
    }
  })
}
