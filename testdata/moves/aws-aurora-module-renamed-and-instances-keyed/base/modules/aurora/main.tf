variable "name" {}

variable "retention" {}

resource "random_password" "master" {
  length  = 32
  special = false
}

resource "random_id" "snapshot" {
  byte_length = 4
}

resource "aws_rds_cluster" "this" {
  cluster_identifier        = var.name
  engine                    = "aurora-postgresql"
  engine_version            = "15.6"
  master_username           = "root"
  master_password           = random_password.master.result
  db_subnet_group_name      = "private"
  storage_encrypted         = true
  backup_retention_period   = var.retention
  final_snapshot_identifier = "${var.name}-final-${random_id.snapshot.hex}"
}

resource "aws_secretsmanager_secret" "master" {
  name = "rds/${var.name}/master"
}

resource "aws_secretsmanager_secret_version" "master" {
  secret_id = aws_secretsmanager_secret.master.id
  secret_string = jsonencode({
    host     = aws_rds_cluster.this.endpoint
    username = "root"
    password = random_password.master.result
  })
}

variable "instance_count" {}

variable "instance_class" {}

resource "aws_rds_cluster_instance" "this" {
  count              = var.instance_count
  identifier         = "${var.name}-${count.index + 1}"
  cluster_identifier = aws_rds_cluster.this.id
  engine             = aws_rds_cluster.this.engine
  instance_class     = var.instance_class
}
