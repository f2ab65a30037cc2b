apiVersion: v2
name: tactus
description: An Agones fleet of Tactus servers, and its autoscaler
type: application
version: 1.0.0
appVersion: 1.0.0
