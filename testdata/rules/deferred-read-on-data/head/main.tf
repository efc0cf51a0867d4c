resource "terraform_data" "build" {
  input = 2
}

data "local_file" "notes" {
  filename   = "notes.txt"
  depends_on = [terraform_data.build]
}

resource "terraform_data" "page" {
  input = data.local_file.notes.content
}
