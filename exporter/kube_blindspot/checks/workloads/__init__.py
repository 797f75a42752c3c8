"""Workloads whose pods are refused, and autoscalers that do not scale."""
