apiVersion: v2
name: tactus
description: An Agones fleet of Tactus servers, and its autoscaler
type: application
version: 0.1.0
appVersion: 0.1.0
