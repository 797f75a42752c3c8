"""CronJobs and Velero backups that stopped."""
